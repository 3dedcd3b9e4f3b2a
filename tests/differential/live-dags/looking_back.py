from datetime import datetime, timedelta

from airflow import DAG
from airflow.operators.bash import BashOperator
from airflow.timetables.trigger import CronTriggerTimetable

with DAG("looking_back", schedule=CronTriggerTimetable("0 6 * * *", timezone="UTC", interval=timedelta(days=1)), start_date=datetime(2024, 1, 10), end_date=datetime(2024, 1, 13), catchup=True):
    BashOperator(task_id="show", bash_command="echo '{{ run_id }} {{ ts }} {{ data_interval_start }} {{ data_interval_end }} {{ dag_run.run_type }}'")
