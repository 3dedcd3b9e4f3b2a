from datetime import datetime

from airflow import DAG
from airflow.decorators import task
from airflow.operators.bash import BashOperator


class Load(BashOperator):
    def __init__(self, *, table, retries=7, **kwargs):
        super().__init__(bash_command=f"echo '{table} {retries}'", env={"TABLE": table}, **kwargs)


with DAG("map_subclass", schedule="@once", start_date=datetime(2024, 1, 1)):
    @task
    def tables():
        return ["{{ ds }}"]

    Load.partial(task_id="each").expand(table=tables())
