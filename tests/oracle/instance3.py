"""What sets one Airflow 3 task instance apart from the plain kind: asset events, mapping and callbacks."""

import json
import logging
import math
from unittest import mock

from airflow.sdk import Asset, AssetAlias
from airflow.sdk.api.datamodels._generated import DagRunState
from airflow.sdk.definitions.xcom_arg import NOTSET, ConcatXComArg, MapXComArg, PlainXComArg, ZipXComArg
from airflow.sdk.exceptions import ErrorType
from airflow.sdk.execution_time import comms, context, task_runner
from airflow.serialization.serialized_objects import BaseSerialization

import instance
from driver import has_dag_file

running = None  # The task instance that the requests come from.


def named_by(dag):
    """The assets, references and aliases of a DAG's schedule, and those of its tasks."""
    condition = getattr(dag.timetable, "asset_condition", None)
    of_tasks = [each for task in dag.tasks for each in (*task.inlets, *task.outlets)]
    if not condition:
        return [], of_tasks
    pairs = [*condition.iter_assets(), *condition.iter_asset_aliases()]
    return [*(each for _, each in pairs), *condition.iter_asset_refs()], of_tasks


def is_named(each, *names):
    return not isinstance(each, AssetAlias) and any(getattr(each, key, None) in names for key in ("name", "uri"))


def find_asset(dag, name):
    """The asset of a name or URI, and the alias by which it comes if the DAG does not name it."""
    named = sum(named_by(dag), [])
    matches = [each for each in named if is_named(each, name, Asset(name).uri)]
    asset = next((each for each in matches if isinstance(each, Asset)), Asset(name))
    return asset, [] if matches else [each for each in named if isinstance(each, AssetAlias)][:1]


def described(asset):
    return {"name": asset.name, "uri": asset.uri, "extra": asset.extra}


def asset_events(scenario, dag, triggered_at):
    """The events that trigger the run, as the API server sends them."""
    schedule, _ = named_by(dag)
    events = []
    for name, fields in instance.event_mocks(scenario):
        asset, aliases = find_asset(dag, name)
        if not has_dag_file(scenario) or any(is_named(e, asset.name, asset.uri) or e in aliases for e in schedule):
            source_aliases = [{"name": alias.name} for alias in aliases]
            events.append(
                {"asset": described(asset), "source_aliases": source_aliases, "timestamp": triggered_at, **fields}
            )
    return events


def past_events(scenario, is_wanted):
    timestamp = running._ti_context_from_server.dag_run.run_after
    events = []
    for name, fields in instance.event_mocks(scenario):
        asset, aliases = find_asset(running.task.dag, name)
        if is_wanted(asset, aliases):
            about = {**described(asset), "group": asset.group}
            events.append({"id": 1, "asset": about, "created_dagruns": [], "timestamp": timestamp, **fields})
    return comms.AssetEventsResult(asset_events=events)


def pushed(scenario, task_id, key="return_value"):
    """A task's XComs by their map index, in that order."""
    found = [x for x in scenario["xcoms"] if x["taskId"] == task_id and x.get("key", "return_value") == key]
    return dict(sorted({x.get("mapIndex", -1): json.loads(x["value"]) for x in found}.items()))


def length(scenario, value):
    """As the scheduler counts, which it does in its database."""
    if isinstance(value, PlainXComArg):
        values = pushed(scenario, value.operator.task_id)
        if value.operator.is_mapped:
            return len(values)
        task = mock.Mock(multiple_outputs=False, iter_mapped_dependants=lambda: iter([value]))
        with mock.patch.object(task_runner, "_xcom_push"):  # For the errors of a value that cannot be mapped over.
            task_runner._push_xcom_if_needed(values[-1], mock.Mock(task=task, is_mapped=False), mock.Mock())
        return len(values[-1])
    if isinstance(value, MapXComArg):
        return length(scenario, value.arg)
    if isinstance(value, (ZipXComArg, ConcatXComArg)):
        lengths = [length(scenario, arg) for arg in value.args]
        return (
            sum(lengths) if isinstance(value, ConcatXComArg) else (min if value.fillvalue is NOTSET else max)(lengths)
        )
    return len(BaseSerialization.serialize(value) if isinstance(value, range) else value)


def count(scenario, inputs):
    values = [v for each in inputs for v in (each.value.values() if isinstance(each.value, dict) else [each.value])]
    return math.prod(length(scenario, value) for value in values)


def group_inputs(task):
    return [group._expand_input for group in task.iter_mapped_task_groups()]


def mapping(scenario, task):
    """The instance's map index, and what else the API server tells it, as fields of TIRunContext."""
    inputs = [task._get_specified_expand_input()] if task.is_mapped else group_inputs(task)
    index = instance.checked_index(scenario, count(scenario, inputs)) if inputs else -1

    def indexes_of(upstream):
        group = upstream.get_closest_mapped_task_group()
        if group is None:
            return None
        is_shared = group is task.get_closest_mapped_task_group()
        return index if is_shared else list(range(count(scenario, group_inputs(upstream))))

    return index, {"upstream_map_indexes": {upstream.task_id: indexes_of(upstream) for upstream in task.upstream_list}}


def answer(scenario, request):
    """The API server's answer to a request that the driver does not know."""
    if isinstance(request, comms.SetXCom):
        xcom = {"taskId": request.task_id, "key": request.key, "mapIndex": request.map_index}
        scenario["xcoms"] = [*scenario["xcoms"], {**xcom, "value": json.dumps(request.value)}]
        return None
    if isinstance(request, comms.GetXComCount):
        return comms.XComCountResponse(len=len(pushed(scenario, request.task_id, request.key)))
    if isinstance(request, comms.GetXComSequenceItem):
        values = list(pushed(scenario, request.task_id, request.key).values())
        if not -len(values) <= request.offset < len(values):
            return comms.ErrorResponse(error=ErrorType.XCOM_NOT_FOUND)
        return comms.XComSequenceIndexResult(root=values[request.offset])
    if isinstance(request, (comms.GetAssetByName, comms.GetAssetByUri)):
        asset, _ = find_asset(running.task.dag, getattr(request, "name", None) or request.uri)
        return comms.AssetResult(group=asset.group, **described(asset))
    if isinstance(request, comms.GetAssetEventByAsset):
        return past_events(scenario, lambda asset, _: is_named(asset, request.name, request.uri))
    if isinstance(request, comms.GetAssetEventByAssetAlias):
        return past_events(scenario, lambda _, aliases: request.alias_name in [alias.name for alias in aliases])
    raise NotImplementedError(f"the oracle does not answer {type(request).__name__}")


def rendered(scenario, ti):
    """The value of the scenario's field."""
    global running
    running, field, dag = ti, scenario["field"], ti.task.dag
    context._AssetRefResolutionMixin._asset_ref_cache.clear()
    names = ti.get_template_context()
    callback = instance.CALLBACK_FIELD.fullmatch(field)
    if callback and callback["of_dag"]:
        names["dag_run"].state = DagRunState(instance.STATES[callback["event"]].value)
        names["reason"] = "success" if callback["event"] == "success" else "task_failure"
        return instance.notified(dag, callback, names)
    ti.render_templates(context=names, jinja_env=dag.get_template_env())
    if callback:
        ti.state = task_runner.TaskInstanceState(instance.STATES[callback["event"]].value)
        if callback["event"] != "execute":
            names["exception"] = instance.exception(scenario) if callback["event"] in ("failure", "retry") else None
        return instance.notified(ti.task, callback, names)
    if field in instance.EMAIL_FIELDS:
        ti.state, ti.hostname = task_runner.TaskInstanceState.FAILED, scenario.get("hostname")
        parts = task_runner._get_email_subject_content(
            task_instance=ti, exception=instance.exception(scenario), log=logging
        )
        return parts[instance.EMAIL_FIELDS.index(field)]
    return instance.label(ti, names) if field == "map_index_template" else getattr(ti.task, field)
