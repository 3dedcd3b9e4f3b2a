from datetime import datetime

from airflow import DAG
from airflow.operators.bash import BashOperator
from dateutil.relativedelta import relativedelta

with DAG("month_ends", schedule=relativedelta(months=1), start_date=datetime(2023, 12, 31), end_date=datetime(2024, 4, 1), catchup=True):
    BashOperator(task_id="show", bash_command="echo '{{ run_id }} {{ ts }} {{ data_interval_start }} {{ data_interval_end }} {{ dag_run.run_type }}'")
