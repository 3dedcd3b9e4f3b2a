from datetime import datetime

from airflow import DAG
from airflow.decorators import task
from airflow.operators.bash import BashOperator

with DAG("map_kwargs", schedule="@once", start_date=datetime(2024, 1, 1)):
    @task
    def plan():
        return [{"bash_command": "echo {{ ds }}", "env": {"A": "{{ ds_nodash }}"}}]

    BashOperator.partial(task_id="from_xcom").expand_kwargs(plan())
    BashOperator.partial(task_id="lenient", bash_command="true").expand_kwargs([{"bash_command": "echo {{ ds }}"}], strict=False)
