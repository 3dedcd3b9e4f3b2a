from datetime import datetime, timedelta

from airflow import DAG
from airflow.operators.bash import BashOperator
from airflow.plugins_manager import AirflowPlugin
from airflow.timetables.base import DagRunInfo, DataInterval, Timetable


class EveryThirdWorkday(Timetable):
    def infer_manual_data_interval(self, *, run_after):
        return DataInterval(start=run_after.start_of("day"), end=run_after)

    def next_dagrun_info(self, *, last_automated_data_interval, restriction):
        start = last_automated_data_interval.end if last_automated_data_interval else restriction.earliest
        if restriction.latest is not None and start > restriction.latest:
            return None
        end = start
        for _ in range(3):
            end += timedelta(days=3 if end.weekday() == 4 else 1)
        return DagRunInfo(run_after=end + timedelta(hours=8), data_interval=DataInterval(start, end))

    def generate_run_id(self, *, run_type, data_interval, **extra):
        return f"{run_type}__until_{data_interval.end:%Y%m%d}"


class Workdays(AirflowPlugin):
    name = "workdays"
    timetables = [EveryThirdWorkday]


with DAG("own_timetable", schedule=EveryThirdWorkday(), start_date=datetime(2024, 1, 1), end_date=datetime(2024, 1, 10), catchup=True) as dag:
    BashOperator(task_id="show", bash_command="echo '{{ run_id }} {{ ts }} {{ data_interval_start }} {{ data_interval_end }} {{ dag_run.run_type }}'")
