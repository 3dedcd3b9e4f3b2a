from datetime import datetime

from airflow import DAG
from airflow.operators.bash import BashOperator

with DAG("map_params", schedule="@once", start_date=datetime(2024, 1, 1)):
    BashOperator.partial(task_id="each", params={"limit": 5}, bash_command="echo {{ params.table }} {{ params.limit }} {{ ti.xcom_push('k', 1) }} {{ ti.xcom_pull('each', key='k', map_indexes=ti.map_index) }}").expand(params=[{"table": "a"}, {"table": "b", "limit": 1}])
