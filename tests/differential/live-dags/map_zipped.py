from datetime import datetime

from airflow import DAG
from airflow.decorators import task
from airflow.operators.bash import BashOperator

with DAG("map_zipped", schedule="@once", start_date=datetime(2024, 1, 1)):
    @task
    def left():
        return [1, 2]

    @task
    def right():
        return ["a"]

    pairs = left().zip(right(), fillvalue="-")
    BashOperator.partial(task_id="each").expand(bash_command=pairs.map(lambda pair: f'echo "{pair}"'))
