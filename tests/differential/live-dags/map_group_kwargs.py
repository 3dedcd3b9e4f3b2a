from datetime import datetime

from airflow import DAG
from airflow.decorators import task_group
from airflow.operators.bash import BashOperator

with DAG("map_group_kwargs", schedule="@once", start_date=datetime(2024, 1, 1)):
    @task_group
    def copy(source, target):
        BashOperator(task_id="run", bash_command="echo {{ ti.map_index }}", env={"FROM": source, "TO": target})

    copy.partial(target="lake/{{ ds }}").expand_kwargs([{"source": "a/{{ ds }}"}, {"source": "b"}])
