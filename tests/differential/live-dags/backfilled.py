# live backfill: {"dag": "backfilled", "start": "2023-12-30T05:00:00Z", "end": "2024-01-04"}
from datetime import datetime, timedelta

from airflow import DAG
from airflow.operators.bash import BashOperator
from airflow.timetables.interval import DeltaDataIntervalTimetable

with DAG("backfilled", schedule=DeltaDataIntervalTimetable(timedelta(days=2)), start_date=datetime(2024, 1, 1), end_date=datetime(2024, 1, 31), catchup=False):
    BashOperator(task_id="show", bash_command="echo '{{ run_id }} {{ ts }} {{ data_interval_start }} {{ data_interval_end }} {{ dag_run.run_type }}'")
