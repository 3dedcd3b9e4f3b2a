# live versions: ["3.1"]
from datetime import datetime

from airflow import DAG
from airflow.operators.bash import BashOperator
from airflow.timetables.trigger import MultipleCronTriggerTimetable

with DAG("several_crons", schedule=MultipleCronTriggerTimetable("10 1 * * *", "40 14 * * 2", timezone="Europe/Paris"), start_date=datetime(2024, 1, 2), end_date=datetime(2024, 1, 3, 12), catchup=True):
    BashOperator(task_id="show", bash_command="echo '{{ run_id }} {{ ts }} {{ data_interval_start }} {{ data_interval_end }} {{ dag_run.run_type }}'")
