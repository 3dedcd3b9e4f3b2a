# live versions: ["3.1"]
# live trigger: {"dag": "no_date", "date": "2024-01-03T00:00:00Z"}
# live trigger: {"dag": "no_date"}


from airflow import DAG
from airflow.operators.bash import BashOperator

with DAG("no_date", schedule=None, max_active_runs=1):
    BashOperator(task_id="show", bash_command="echo '{{ run_id }} {{ dag_run.run_after }} {{ ds is defined }} {{ prev_start_date_success }}'")
