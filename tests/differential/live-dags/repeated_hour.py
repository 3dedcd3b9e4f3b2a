from datetime import datetime

from airflow import DAG
from airflow.operators.bash import BashOperator
from airflow.timetables.interval import CronDataIntervalTimetable

with DAG("repeated_hour", schedule=CronDataIntervalTimetable("30 1 * * *", "America/New_York"), start_date=datetime(2024, 11, 2), end_date=datetime(2024, 11, 4, 12), catchup=True):
    BashOperator(task_id="show", bash_command="echo '{{ run_id }} {{ ts }} {{ data_interval_start }} {{ data_interval_end }} {{ dag_run.run_type }}'")
