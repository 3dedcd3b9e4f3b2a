# live trigger: {"dag": "by_hand", "date": "2024-01-03T09:14:03Z"}
# live trigger: {"dag": "by_hand", "date": "2024-01-11T10:00:00Z", "run_id": "fix_orders"}
from datetime import datetime

from airflow import DAG
from airflow.operators.bash import BashOperator
from airflow.timetables.interval import CronDataIntervalTimetable

with DAG("by_hand", schedule=CronDataIntervalTimetable("0 4 * * 1", "UTC"), start_date=datetime(2024, 1, 1), end_date=datetime(2024, 1, 16), catchup=True, max_active_runs=1):
    BashOperator(task_id="show", bash_command="echo '{{ run_id }} {{ ts }} {{ data_interval_start }} after {{ prev_data_interval_start_success }}'")
