import json
import os
from datetime import datetime

from airflow import DAG
from airflow.notifications.basenotifier import BaseNotifier
from airflow.operators.bash import BashOperator


class Note(BaseNotifier):
    template_fields = ("text",)

    def __init__(self, event, text):
        super().__init__()
        self.event, self.text = event, text
        self.__name__ = event  # Airflow 2.10.0 fails on a callback without one.

    def notify(self, context):
        ti, error = context["ti"], context.get("exception")
        scenario = {"field": f"on_{self.event}_callback.text"}
        if error:
            scenario["exception"] = f"{type(error).__name__}: {error}"
        entry = {"instance": [ti.dag_id, ti.run_id, ti.task_id, ti.map_index], "scenario": scenario, "text": self.text}
        with open(os.path.join(os.environ["AIRFLOW_HOME"], "notified.jsonl"), "a") as log:
            log.write(json.dumps(entry) + "\n")


with DAG("notified", schedule="@once", start_date=datetime(2024, 1, 1)):
    TEXT = "{{ ti.task_id }} {{ ti.state }} {{ dag_run.state }} {{ task.bash_command }} {{ exception | default('-') }}"
    BashOperator(task_id="fails", bash_command="exit 3 # {{ ds }}", on_failure_callback=Note("failure", TEXT))
    BashOperator(task_id="skips", bash_command="exit 99", on_skipped_callback=Note("skipped", TEXT))
    BashOperator.partial(task_id="passes", on_execute_callback=Note("execute", TEXT), on_success_callback=[Note("success", TEXT)]).expand(bash_command=["echo {{ ds }}"])
