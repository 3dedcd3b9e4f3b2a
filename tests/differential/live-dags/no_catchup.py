from datetime import datetime, timedelta

from airflow import DAG
from airflow.operators.bash import BashOperator
from airflow.timetables.interval import DeltaDataIntervalTimetable

with DAG("no_catchup", schedule=DeltaDataIntervalTimetable(timedelta(days=7)), start_date=datetime(2024, 1, 1), catchup=False):
    BashOperator(task_id="show", bash_command="echo '{{ run_id }} {{ ts }} {{ data_interval_start }} {{ data_interval_end }} {{ dag_run.run_type }}'")
