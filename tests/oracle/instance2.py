"""What sets one Airflow 2 task instance apart from the plain kind: dataset events, mapping and callbacks."""

import json

from airflow.datasets import Dataset, DatasetAlias
from airflow.models import TaskInstance
from airflow.models.dataset import (
    DatasetAliasModel,
    DatasetEvent,
    DatasetModel,
    association_table,
    dataset_alias_dataset_event_assocation_table,
)
from airflow.models.taskinstance import _record_task_map_for_downstreams
from airflow.models.taskmap import TaskMap
from airflow.serialization.serialized_objects import SerializedDAG
from airflow.utils.task_instance_session import set_current_task_instance_session
from sqlalchemy.orm import object_session

import instance
from driver import has_dag_file

# The models, beyond the driver's own, to empty before each scenario.
TABLES = (
    TaskMap,
    association_table,
    dataset_alias_dataset_event_assocation_table,
    DatasetEvent,
    DatasetModel,
    DatasetAliasModel,
)


def stored(session, model, name, **fields):
    row = session.query(model).filter_by(**name).first() or model(**name, **fields)
    session.add(row)
    session.flush()
    return row


def add_events(scenario, session, dag, time):
    """Stores the mocks. One of a dataset that the DAG does not name comes by way of its first alias."""
    condition = getattr(dag.timetable, "dataset_condition", None)
    named = [each for task in dag.tasks for each in (*task.inlets, *task.outlets)]
    if condition:
        named = [*dict(condition.iter_datasets()).values(), *condition.iter_dataset_aliases(), *named]
    aliases = [each for each in named if isinstance(each, DatasetAlias)]
    events = []
    for uri, fields in instance.event_mocks(scenario):
        dataset = next((each for each in named if each == Dataset(uri)), None)
        row = stored(session, DatasetModel, {"uri": Dataset(uri).uri}, extra=dataset and dataset.extra)
        event = DatasetEvent(dataset_id=row.id, timestamp=time, **fields)
        if aliases and not dataset:
            event.source_aliases.append(stored(session, DatasetAliasModel, {"name": aliases[0].name}))
        session.add(event)
        session.flush()
        events.append(event)
    return events


def dataset_events(scenario, session, dag, triggered_at):
    """The stored events that trigger the run."""
    condition = dag.timetable.dataset_condition
    uris, aliases = dict(condition.iter_datasets()), [alias.name for alias in condition.iter_dataset_aliases()]
    return [
        event
        for event in add_events(scenario, session, dag, triggered_at)
        if not has_dag_file(scenario) or event.uri in uris or any(a.name in aliases for a in event.source_aliases)
    ]


def finish_upstream(scenario, session, task, run):
    """Leaves the tasks that pushed the mocks as they would be had they returned them."""
    instances = session.query(TaskInstance).filter_by(run_id=run.run_id)
    instances.filter(TaskInstance.task_id != task.task_id).update({"state": "success"})
    for xcom in scenario["xcoms"]:
        if xcom.get("key", "return_value") == "return_value":
            ti = instances.filter_by(task_id=xcom["taskId"], map_index=xcom.get("mapIndex", -1)).one()
            source, value = task.dag.get_task(xcom["taskId"]), json.loads(xcom["value"])
            _record_task_map_for_downstreams(task_instance=ti, task=source, dag=task.dag, value=value, session=session)
    session.flush()


def task_instance(scenario, session, task, run):
    """The instance to render. The run, the mocks and the task's unmapped instance are in the database."""
    if run.run_type != "dataset_triggered":
        add_events(scenario, session, task.dag, run.start_date)
    instances = session.query(TaskInstance).filter_by(task_id=task.task_id, run_id=run.run_id)
    if not task.get_needs_expansion():
        session.commit()
        return instances.one()
    finish_upstream(scenario, session, task, run)
    as_scheduled = SerializedDAG.from_dict(SerializedDAG.to_dict(task.dag)).get_task(task.task_id)
    index = instance.checked_index(scenario, as_scheduled.get_mapped_ti_count(run.run_id, session=session))
    if not instances.filter_by(map_index=index).count():
        instances.filter_by(map_index=-1).update({"map_index": index}, synchronize_session=False)
    session.commit()
    return instances.filter_by(map_index=index).one()


def rendered(scenario, ti):
    """The value of the scenario's field."""
    field, dag, session = scenario["field"], ti.task.dag, object_session(ti)
    context = ti.get_template_context(ignore_param_exceptions=False, session=session)
    callback = instance.CALLBACK_FIELD.fullmatch(field)
    if callback and callback["of_dag"]:
        context["dag_run"].state = instance.STATES[callback["event"]].value
        context["reason"] = "success" if callback["event"] == "success" else "task_failure"
        return instance.notified(dag, callback, context)
    with set_current_task_instance_session(session=session):
        ti.render_templates(context=context, jinja_env=dag.get_template_env())
    if callback:
        if callback["event"] != "execute":
            ti.state = instance.STATES[callback["event"]]
        if callback["event"] in ("failure", "retry"):
            context["exception"] = instance.exception(scenario)
        return instance.notified(ti.task, callback, context)
    if field in instance.EMAIL_FIELDS:
        ti.state, ti.hostname = instance.STATES["failure"], scenario.get("hostname")
        return ti.get_email_subject_content(instance.exception(scenario))[instance.EMAIL_FIELDS.index(field)]
    return instance.label(ti, context) if field == "map_index_template" else getattr(ti.task, field)
