from datetime import datetime

from airflow import DAG
from airflow.operators.bash import BashOperator

with DAG("late_task", schedule="@daily", start_date=datetime(2024, 1, 1), end_date=datetime(2024, 1, 3), catchup=True):
    BashOperator(task_id="show", start_date=datetime(2024, 1, 2, 12), bash_command="echo '{{ run_id }} {{ ts }} {{ data_interval_start }} {{ data_interval_end }} {{ dag_run.run_type }}'")
