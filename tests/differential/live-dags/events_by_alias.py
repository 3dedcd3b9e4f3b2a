from datetime import datetime

from airflow import DAG
from airflow.datasets import Dataset, DatasetAlias
from airflow.decorators import task
from airflow.operators.bash import BashOperator

outputs = DatasetAlias("outputs")

with DAG("alias_writer", schedule="@once", start_date=datetime(2024, 1, 1)):
    @task(outlets=[outputs])
    def write(outlet_events=None):
        outlet_events[outputs].add(Dataset("s3://lake/made"), extra={"rows": 1})

    write() >> BashOperator(task_id="show", inlets=[outputs], bash_command='echo "{{ inlets }} {{ inlet_events[0][-1].extra }} {{ inlet_events[inlets[0]] | length }}"')
