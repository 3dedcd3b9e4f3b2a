"""What sets one Airflow 2 task instance apart from the plain kind: dataset events, mapping and callbacks."""

from airflow.models import TaskInstance

TABLES = ()  # The models, beyond the driver's own, to empty before each scenario.


def dataset_events(scenario, session, dag, triggered_at):
    """The stored events that trigger the run."""
    if scenario.get("assetEvents"):
        raise NotImplementedError("the oracle does not take assetEvents")
    return []


def task_instance(scenario, session, task, run):
    """The instance to render. The run, the mocks and the task's unmapped instance are in the database."""
    return session.query(TaskInstance).filter_by(task_id=task.task_id, run_id=run.run_id).one()


def rendered(scenario, ti):
    """The value of the scenario's field."""
    context = ti.get_template_context(ignore_param_exceptions=False)
    ti.render_templates(context=context, jinja_env=ti.task.dag.get_template_env())
    return getattr(ti.task, scenario["field"])
