from datetime import datetime

from airflow import DAG
from airflow.operators.bash import BashOperator

with DAG("map_product", schedule="@once", start_date=datetime(2024, 1, 1)):
    BashOperator.partial(task_id="each", map_index_template="{{ task.env.R }} {{ ti.map_index }}").expand(
        env=[{"R": "eu {{ ds }}"}, {"R": "us"}], bash_command=("echo {{ expanded_ti_count | default }}", "echo {{ task }}"))
