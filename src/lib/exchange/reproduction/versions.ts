import { BEFORE_2, byVersion, ONLY_2, SINCE_3 } from '../../airflow/versions/releases';
import {
  DATABASE_CONTEXT,
  DEDENTED_OUTPUT,
  FIRST_TRY,
  UNSTARTED_TASK_INSTANCE,
  type Difference,
} from './render-command';
import { AIRFLOW_1_RUNS, AIRFLOW_2_RUNS, AIRFLOW_3_RUNS } from './run-helpers';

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
