from datetime import datetime, timedelta

from airflow import DAG
from airflow.operators.bash import BashOperator

with DAG("third_try", schedule="@daily", start_date=datetime(2024, 1, 15), end_date=datetime(2024, 1, 15), catchup=True):
    BashOperator(task_id="flaky", retries=4, retry_delay=timedelta(seconds=1), bash_command="test {{ ti.try_number }} = 3 # of {{ ti.max_tries + 1 }}, {{ ti.log_url.split('?')[-1] }}")
