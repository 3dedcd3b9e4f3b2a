from datetime import datetime

from airflow import DAG
from airflow.operators.bash import BashOperator

with DAG("once", schedule="@once", start_date=datetime(2022, 5, 17, 9, 30), catchup=False):
    BashOperator(task_id="show", bash_command="echo '{{ run_id }} {{ ts }} {{ data_interval_start }} {{ data_interval_end }} {{ dag_run.run_type }}'")
