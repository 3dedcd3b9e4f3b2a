from datetime import datetime

from airflow import DAG
from airflow.decorators import task
from airflow.operators.bash import BashOperator

with DAG("map_transformed", schedule="@once", start_date=datetime(2024, 1, 1)):
    @task
    def files():
        return ["a.csv", "b.csv"]

    BashOperator.partial(task_id="each").expand(bash_command=files().map(lambda name: f"echo '{name} {{{{ ds }}}}'"))
