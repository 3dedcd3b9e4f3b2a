from datetime import datetime

from airflow import DAG
from airflow.decorators import task, task_group
from airflow.operators.bash import BashOperator

with DAG("map_group", schedule="@once", start_date=datetime(2024, 1, 1)):
    @task
    def tables():
        return ["orders", "{{ ds }}"]

    @task
    def upper(name):
        return name.upper()

    @task_group
    def per_table(table):
        shouted = upper(table)
        BashOperator(task_id="load", bash_command="echo \"{{ ti.xcom_pull('per_table.upper', map_indexes=ti.map_index) }}\"", env={"TABLE": table, "UPPER": shouted})
        return shouted

    @task(map_index_template="{{ names | list }}")
    def report(names):
        pass

    report(per_table.expand(table=tables()))
