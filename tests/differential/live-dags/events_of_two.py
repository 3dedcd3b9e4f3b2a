from datetime import datetime

from airflow import DAG
from airflow.datasets import Dataset
from airflow.decorators import task
from airflow.operators.bash import BashOperator

orders, users = Dataset("S3://lake/orders/?b=2&a=1", extra={"team": "a"}), Dataset("s3://lake/users")
SHOW = """{% set events = triggering_asset_events if triggering_asset_events is defined else triggering_dataset_events %}
echo "{% for key, list in events.items() | sort(attribute='1.0.extra.rows') %}{{ key }} {{ list[0].extra }} {{ list[0].source_dag_id }} {{ list[0].source_task_id }} {{ list[0].source_map_index }} {{ (list[0].asset | default(list[0].dataset)).extra }};{% endfor %}"
"""

with DAG("two_writer", schedule="@once", start_date=datetime(2024, 1, 1)):
    @task(outlets=[orders, users])
    def write(outlet_events=None):
        outlet_events[orders].extra = {"rows": 12}
        outlet_events[users].extra = {"rows": 3}

    write()

with DAG("two_reader", schedule=orders & users, start_date=datetime(2024, 1, 1)):
    BashOperator(task_id="show", bash_command=SHOW)
