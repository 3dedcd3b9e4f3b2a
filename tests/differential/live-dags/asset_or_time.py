from datetime import datetime

from airflow import DAG
from airflow.datasets import Dataset
from airflow.operators.bash import BashOperator
from airflow.timetables.datasets import DatasetOrTimeSchedule
from airflow.timetables.trigger import CronTriggerTimetable

stock = Dataset("s3://lake/stock")
either = DatasetOrTimeSchedule(timetable=CronTriggerTimetable("0 5 * * *", timezone="UTC"), datasets=[stock])

# Without the random end of an asset-triggered run's id on 3.1.
SHOW = "echo '{{ run_id.split('+')[0] }} {{ ts | default('no date') }} {{ dag_run.run_type }} {{ prev_ds | default }}'"

with DAG("stock_writer", schedule="@once", start_date=datetime(2024, 1, 1)):
    BashOperator(task_id="write", bash_command="true", outlets=[stock])

with DAG("stock_reader", schedule=[stock], start_date=datetime(2024, 1, 1)):
    BashOperator(task_id="show", bash_command=SHOW)

with DAG("stock_or_morning", schedule=either, start_date=datetime(2024, 1, 1), catchup=False):
    BashOperator(task_id="show", bash_command=SHOW)
