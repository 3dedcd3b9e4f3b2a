import type { AirflowFacts, DecoratorFacts, FieldFacts, OperatorFacts } from './facts';

/** What is left out is the usual: set by the argument of the same name, kept whatever its kind, no known default. */
export type PackedField = [name: string, facts: Partial<Omit<FieldFacts, 'name'>>];

/** Lists of names are separated by white space. */
export interface PackedOperator {
  name: string;
  className?: string;
  modules: string;
  fields: PackedField[];
  extensions: string[];
  /** A required one ends in `!`. */
  parameters: string;
  /** The arguments that turn it on, or none if it always is. */
  ownRendering?: string;
  checkedAgainst?: string;
}

export interface PackedFacts {
  operators: PackedOperator[];
  decorators: Record<string, DecoratorFacts>;
  baseParameters: string;
  dagParameters: string;
  /** What follows the module's name in the message. */
  missingModules: Record<string, string>;
  missingNames: Record<string, string>;
  moduleLocations: Record<string, string>;
}

export const EVERY_KIND = 'str list tuple dict int none empty';

/** In the picker's order. Each version offers those that it has. */
const POPULAR = `BashOperator PythonOperator BranchPythonOperator PythonVirtualenvOperator SQLExecuteQueryOperator
  PostgresOperator MySqlOperator SnowflakeOperator SnowflakeSqlApiOperator HiveOperator SqlSensor DockerOperator
  KubernetesPodOperator SSHOperator EmailOperator SlackWebhookOperator TriggerDagRunOperator ExternalTaskSensor
  FileSensor HttpOperator SimpleHttpOperator HttpSensor SparkSubmitOperator DatabricksSubmitRunOperator
  DatabricksRunNowOperator S3KeySensor AthenaOperator AWSAthenaOperator GlueJobOperator EcsRunTaskOperator ECSOperator
  EmrAddStepsOperator EmrCreateJobFlowOperator BigQueryInsertJobOperator BigQueryOperator GCSToBigQueryOperator
  GoogleCloudStorageToBigQueryOperator GCSObjectExistenceSensor GoogleCloudStorageObjectSensor
  DataprocSubmitJobOperator`;

const words = (text: string): string[] => text.match(/\S+/g) ?? [];

function mapEntries<T>(table: Record<string, string>, map: (value: string, key: string) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(table).map(([key, value]) => [key, map(value, key)]));
}

function unpackOperator({ modules, fields, parameters, ownRendering, ...plain }: PackedOperator): OperatorFacts {
  return {
    ...plain,
    modules: words(modules),
    fields: fields.map(([name, facts]) => ({ name, argument: name, unset: null, keeps: EVERY_KIND, ...facts })),
    parameters: words(parameters.replaceAll('!', '')),
    required: parameters.match(/\w+(?=!)/g) ?? [],
    ...(ownRendering !== undefined && { ownRendering: true }),
    ...(ownRendering && { ownRenderingWith: words(ownRendering) }),
  };
}

export function unpackFacts(packed: PackedFacts, providers: PackedOperator[]): AirflowFacts {
  const operators = [...packed.operators, ...providers].map(unpackOperator);
  return {
    operators,
    popular: words(POPULAR).filter((name) =>
      operators.some((operator) => operator.name === name && !operator.className),
    ),
    decorators: packed.decorators,
    baseParameters: words(packed.baseParameters),
    dagParameters: words(packed.dagParameters),
    missingModules: mapEntries(packed.missingModules, (rest, module) => `No module named '${module}'${rest}`),
    missingNames: mapEntries(packed.missingNames, words),
    moduleLocations: packed.moduleLocations,
  };
}
