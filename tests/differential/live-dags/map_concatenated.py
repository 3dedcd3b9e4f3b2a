from datetime import datetime

from airflow import DAG
from airflow.decorators import task
from airflow.operators.bash import BashOperator

with DAG("map_concatenated", schedule="@once", start_date=datetime(2024, 1, 1)):
    @task
    def left():
        return ["echo 1"]

    @task
    def right():
        return {"echo 2": 0}

    BashOperator.partial(task_id="each").expand(bash_command=left().concat(right()))
