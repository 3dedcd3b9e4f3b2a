"""What sets one Airflow 3 task instance apart from the plain kind: asset events, mapping and callbacks."""

import json

from airflow.sdk.execution_time import comms


def asset_events(scenario, dag, triggered_at):
    """The events that trigger the run, as the API server sends them."""
    if scenario.get("assetEvents"):
        raise NotImplementedError("the oracle does not take assetEvents")
    return []


def mapping(scenario, task):
    """The instance's map index, and what else the API server tells it, as fields of TIRunContext."""
    return -1, {}


def answer(scenario, request):
    """The API server's answer to a request that the driver does not know."""
    if isinstance(request, comms.SetXCom):
        pushed = {"taskId": request.task_id, "key": request.key, "mapIndex": request.map_index}
        scenario["xcoms"] = [*scenario["xcoms"], {**pushed, "value": json.dumps(request.value)}]
        return None
    raise NotImplementedError(f"the oracle does not answer {type(request).__name__}")


def rendered(scenario, ti):
    """The value of the scenario's field."""
    ti.render_templates(context=ti.get_template_context(), jinja_env=ti.task.dag.get_template_env())
    return getattr(ti.task, scenario["field"])
