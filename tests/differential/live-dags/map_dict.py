from datetime import datetime

from airflow import DAG
from airflow.decorators import task
from airflow.operators.bash import BashOperator

with DAG("map_dict", schedule="@once", start_date=datetime(2024, 1, 1)):
    @task
    def sizes():
        return {"a": 1, "{{ ds }}": 2}

    @task(map_index_template="{{ pair }} {{ day }}")
    def each(pair, day):
        pass

    each.partial(day="{{ ds }}").expand(pair=sizes())
