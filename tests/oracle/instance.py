"""What instance2.py and instance3.py share."""

import builtins
import json
import re

from airflow import exceptions
from airflow.utils.state import TaskInstanceState

CALLBACK_FIELD = re.compile(r"(?P<of_dag>dag\.)?on_(?P<event>\w+)_callback(\[(?P<index>\d+)\])?\.(?P<field>\w+)")
EMAIL_FIELDS = ["email.subject", "email.html_content"]
STATES = {
    "failure": TaskInstanceState.FAILED,
    "retry": TaskInstanceState.UP_FOR_RETRY,
    "success": TaskInstanceState.SUCCESS,
    "skipped": TaskInstanceState.SKIPPED,
    "execute": TaskInstanceState.RUNNING,
}


def label(ti, context):
    """As the worker renders map_index_template, which a PythonOperator lets see its function's arguments."""
    if context["map_index_template"] is None:
        return None
    context.update(getattr(ti.task, "op_kwargs", {}))
    return ti.task.dag.get_template_env().from_string(context["map_index_template"]).render(context)


def exception(scenario):
    name, _, message = scenario.get("exception", "AirflowException: The task failed.").partition(": ")
    return (getattr(builtins, name, None) or getattr(exceptions, name))(message)


def notified(owner, callback, context):
    """A field of one of the owner's notifiers, once Airflow has called it. Nothing is sent."""
    notifiers = getattr(owner, f"on_{callback['event']}_callback")
    notifier = notifiers[int(callback["index"] or 0)] if isinstance(notifiers, list) else notifiers
    notifier.notify = lambda context: None
    notifier(context)
    return getattr(notifier, callback["field"])


def event_mocks(scenario):
    for mock in scenario.get("assetEvents", []):
        source = {"source_dag_id": mock.get("sourceDagId"), "source_task_id": mock.get("sourceTaskId")}
        yield mock["asset"], {"extra": json.loads(mock.get("extra", "{}")), "source_map_index": -1, **source}


def checked_index(scenario, count):
    index = scenario.get("mapIndex", 0)
    if index >= count:
        raise LookupError(f"the task has {count} instances")
    return index
