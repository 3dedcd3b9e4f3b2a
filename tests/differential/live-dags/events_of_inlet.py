from datetime import datetime

from airflow import DAG
from airflow.datasets import Dataset
from airflow.decorators import task
from airflow.operators.bash import BashOperator

table = Dataset("s3://lake/table")

with DAG("inlet_reader", schedule="@once", start_date=datetime(2024, 1, 1)):
    @task(outlets=[table])
    def write(outlet_events=None):
        outlet_events[table].extra = {"path": "a/b.csv"}

    write() >> BashOperator(task_id="show", inlets=table, bash_command='echo "{{ inlets }} {{ inlet_events[inlets[0]][-1].extra.path }} {{ (inlet_events[0] | last).source_task_id }}"')
