// Python that puts runs and XComs into each version's database.

export const AIRFLOW_1_RUNS = `from airflow.models import DAG, DagRun, TaskInstance, XCom
from airflow.operators.dummy_operator import DummyOperator
from airflow.utils.db import create_session


def add_run(run_id, run_type, logical_date, started, state, conf=None, ended=None, hostname=""):
    run = DagRun(dag_id=DAG_ID, run_id=run_id, execution_date=logical_date, conf=conf, state=state)
    run.external_trigger, run.start_date, run.end_date = run_type == "manual", started, ended
    task = DummyOperator(task_id=TASK_ID, dag=DAG(DAG_ID, start_date=logical_date))
    ti = TaskInstance(task, logical_date, state=state)
    ti.start_date, ti.try_number, ti.hostname = started, TRY_NUMBER, hostname
    with create_session() as session:
        session.add_all([run, ti])
    return run


def add_xcom(run, task_id, key, value, map_index=-1):
    XCom.set(key, value, run.execution_date, task_id, DAG_ID)`;

/** The lines in which the versions that know a run by its id differ. */
interface Spelling {
  imports: string;
  addTask: string;
  dateArgument: string;
  runFields: string;
  xcomClass: string;
}

const runsById = ({ imports, addTask, dateArgument, runFields, xcomClass }: Spelling) => `${imports}


def add_task(run, task_id, map_index=-1, hostname=""):
${addTask}


def add_run(run_id, run_type, logical_date, data_interval, started, state, conf=None, ended=None, hostname=""):
    run = DagRun(DAG_ID, run_id, ${dateArgument}=logical_date, data_interval=data_interval, conf=conf, state=state)
    run.run_type, run.start_date, run.end_date = run_type, started, ended
    ${runFields}
    with create_session() as session:
        session.add(run)
    add_task(run, TASK_ID, hostname=hostname)
    return run


def add_xcom(run, task_id, key, value, map_index=-1):
    add_task(run, task_id, map_index)
    ${xcomClass}.set(key, value, dag_id=DAG_ID, task_id=task_id, run_id=run.run_id, map_index=map_index)`;

export const AIRFLOW_2_RUNS = runsById({
  imports: `from airflow.models import DAG, DagRun, TaskInstance, XCom
from airflow.operators.empty import EmptyOperator
from airflow.utils.session import create_session`,
  addTask: `    task = EmptyOperator(task_id=task_id, dag=DAG(DAG_ID, schedule=None))
    ti = TaskInstance(task, run_id=run.run_id, state=run.state, map_index=map_index)
    ti.start_date, ti.try_number, ti.hostname = run.start_date, TRY_NUMBER, hostname
    with create_session() as session:
        session.merge(ti)`,
  dateArgument: 'execution_date',
  runFields: 'run.external_trigger = run_type == "manual"',
  xcomClass: 'XCom',
});

export const AIRFLOW_3_RUNS = runsById({
  imports: `from airflow.models import DagRun, TaskInstance
from airflow.models.dag_version import DagVersion
from airflow.models.serialized_dag import SerializedDagModel
from airflow.models.xcom import XComModel
from airflow.utils.session import create_session
from airflow.utils.types import DagRunTriggeredByType`,
  addTask: `    task = SerializedDagModel.get_dag(DAG_ID).get_task(TASK_ID)
    ti = TaskInstance(task, DagVersion.get_latest_version(DAG_ID).id, run.run_id, run.state, map_index)
    ti.task_id, ti.start_date, ti.try_number, ti.hostname = task_id, run.start_date, TRY_NUMBER, hostname
    with create_session() as session:
        if not run.get_task_instance(task_id, map_index=map_index, session=session):
            session.add(ti)`,
  dateArgument: 'logical_date',
  runFields: 'run.run_after, run.triggered_by = started, DagRunTriggeredByType.CLI',
  xcomClass: 'XComModel',
});
