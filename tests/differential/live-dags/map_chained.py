from datetime import datetime

from airflow import DAG
from airflow.decorators import task
from airflow.operators.bash import BashOperator

with DAG("map_chained", schedule="@once", start_date=datetime(2024, 1, 1)):
    @task(map_index_template="{{ n }} on {{ ds }}")
    def command(n):
        return f"echo {n}"

    each = BashOperator.partial(task_id="each").expand(bash_command=command.expand(n=range(5, 7)))
    each >> BashOperator(task_id="all", bash_command="echo \"{{ ti.xcom_pull('each') | list }} {{ ti.xcom_pull('each', map_indexes=1) }}\"")
