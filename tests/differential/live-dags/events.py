# live trigger: {"dag": "events", "date": "2024-03-01T00:00:00Z"}
from datetime import datetime

import pendulum
from airflow import DAG
from airflow.operators.bash import BashOperator
from airflow.timetables.events import EventsTimetable

DATES = [pendulum.datetime(2024, 6, 1, 8), pendulum.datetime(2023, 6, 1), pendulum.datetime(2024, 2, 2, tz="Asia/Tokyo")]

with DAG("events", schedule=EventsTimetable(DATES, restrict_to_events=True), start_date=datetime(2024, 1, 1), catchup=True):
    BashOperator(task_id="show", bash_command="echo '{{ run_id }} {{ ts }} {{ data_interval_start }} {{ data_interval_end }} {{ dag_run.run_type }}'")
