import { BEFORE_2, byVersion, ONLY_2, SINCE_3 } from '../../airflow/versions/releases';
import {
  DATABASE_CONTEXT,
  DEDENTED_OUTPUT,
  FIRST_TRY,
  UNSTARTED_TASK_INSTANCE,
  type Difference,
} from './render-command';

/** How a version's DAG files and commands are spelt. */
export interface PublicInterface {
  dagModule: string;
  operatorModule: string;
  /** The class that a DAG can be scheduled on, and its module. */
  assetClass?: [name: string, module: string];
  scheduleArgument: string;
  /** What `pendulum.datetime` calls its time zone. */
  zoneArgument: string;
  /** Lines that let a DAG file read variables and connections from the database while the command parses it. */
  databaseAccess?: string[];
  databaseSetting: string;
  createDatabase: string;
  importVariables: string;
  /** Absent where connections are added one by one. */
  importConnections?: string;
  /** What must happen before a run can be made. */
  registerDag?: string;
  render: string;
  /** Whether `render` finds its run by id, or else by logical date. */
  rendersByRunId: boolean;
  /** Python that defines `add_run` and `add_xcom`, given `DAG_ID`, `TASK_ID` and `TRY_NUMBER`. */
  runHelpers: string;
  /** How the render command differs from a worker. */
  differences: Difference[];
}

const AIRFLOW_1_RUNS = `from airflow.models import DAG, DagRun, TaskInstance, XCom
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

const AIRFLOW_2_RUNS = `from airflow.models import DAG, DagRun, TaskInstance, XCom
from airflow.operators.empty import EmptyOperator
from airflow.utils.session import create_session


def add_task(run, task_id, map_index=-1, hostname=""):
    task = EmptyOperator(task_id=task_id, dag=DAG(DAG_ID, schedule=None))
    ti = TaskInstance(task, run_id=run.run_id, state=run.state, map_index=map_index)
    ti.start_date, ti.try_number, ti.hostname = run.start_date, TRY_NUMBER, hostname
    with create_session() as session:
        session.merge(ti)


def add_run(run_id, run_type, logical_date, data_interval, started, state, conf=None, ended=None, hostname=""):
    run = DagRun(DAG_ID, run_id, execution_date=logical_date, data_interval=data_interval, conf=conf, state=state)
    run.run_type, run.external_trigger = run_type, run_type == "manual"
    run.start_date, run.end_date = started, ended
    with create_session() as session:
        session.add(run)
    add_task(run, TASK_ID, hostname=hostname)
    return run


def add_xcom(run, task_id, key, value, map_index=-1):
    add_task(run, task_id, map_index)
    XCom.set(key, value, dag_id=DAG_ID, task_id=task_id, run_id=run.run_id, map_index=map_index)`;

const AIRFLOW_3_RUNS = `from airflow.models import DagRun, TaskInstance
from airflow.models.dag_version import DagVersion
from airflow.models.serialized_dag import SerializedDagModel
from airflow.models.xcom import XComModel
from airflow.utils.session import create_session
from airflow.utils.types import DagRunTriggeredByType


def add_task(run, task_id, map_index=-1, hostname=""):
    task = SerializedDagModel.get_dag(DAG_ID).get_task(TASK_ID)
    ti = TaskInstance(task, DagVersion.get_latest_version(DAG_ID).id, run.run_id, run.state, map_index)
    ti.task_id, ti.start_date, ti.try_number, ti.hostname = task_id, run.start_date, TRY_NUMBER, hostname
    with create_session() as session:
        if not run.get_task_instance(task_id, map_index=map_index, session=session):
            session.add(ti)


def add_run(run_id, run_type, logical_date, data_interval, started, state, conf=None, ended=None, hostname=""):
    run = DagRun(DAG_ID, run_id, logical_date=logical_date, data_interval=data_interval, conf=conf, state=state)
    run.run_type, run.triggered_by = run_type, DagRunTriggeredByType.CLI
    run.run_after, run.start_date, run.end_date = started, started, ended
    with create_session() as session:
        session.add(run)
    add_task(run, TASK_ID, hostname=hostname)
    return run


def add_xcom(run, task_id, key, value, map_index=-1):
    add_task(run, task_id, map_index)
    XComModel.set(key, value, dag_id=DAG_ID, task_id=task_id, run_id=run.run_id, map_index=map_index)`;

const LATER_COMMANDS = {
  scheduleArgument: 'schedule',
  zoneArgument: 'tz',
  databaseSetting: 'AIRFLOW__DATABASE__SQL_ALCHEMY_CONN',
  createDatabase: 'airflow db migrate',
  importVariables: 'airflow variables import',
  importConnections: 'airflow connections import',
  render: 'airflow tasks render',
  rendersByRunId: true,
};

const AIRFLOW_1: PublicInterface = {
  dagModule: 'airflow',
  operatorModule: 'airflow.models',
  scheduleArgument: 'schedule_interval',
  zoneArgument: 'tzinfo',
  databaseSetting: 'AIRFLOW__CORE__SQL_ALCHEMY_CONN',
  createDatabase: 'airflow upgradedb',
  importVariables: 'airflow variables --import',
  render: 'airflow render',
  rendersByRunId: false,
  runHelpers: AIRFLOW_1_RUNS,
  differences: [DEDENTED_OUTPUT, FIRST_TRY, UNSTARTED_TASK_INSTANCE],
};

const AIRFLOW_2: PublicInterface = {
  ...LATER_COMMANDS,
  dagModule: 'airflow',
  operatorModule: 'airflow.models',
  assetClass: ['Dataset', 'airflow.datasets'],
  runHelpers: AIRFLOW_2_RUNS,
  differences: [DEDENTED_OUTPUT],
};

const AIRFLOW_3: PublicInterface = {
  ...LATER_COMMANDS,
  dagModule: 'airflow.sdk',
  operatorModule: 'airflow.sdk',
  assetClass: ['Asset', 'airflow.sdk'],
  registerDag: 'airflow dags reserialize',
  runHelpers: AIRFLOW_3_RUNS,
  databaseAccess: [
    "# Outside a worker, the Task SDK's Variable and Connection look in the database only if this is set.",
    'export _AIRFLOW_PROCESS_CONTEXT=server',
  ],
  differences: DATABASE_CONTEXT,
};

export const INTERFACES = byVersion([BEFORE_2, AIRFLOW_1], [ONLY_2, AIRFLOW_2], [SINCE_3, AIRFLOW_3]);
