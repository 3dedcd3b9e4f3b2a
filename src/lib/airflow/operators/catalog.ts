import { own } from '../../scenario/scenario';
import type { AirflowVersion } from '../versions/releases';
import { operatorFacts, type OperatorFacts } from './facts';
import { coreFile, fileOf, providerOf, recordedFile, splitPath, type ProviderFile } from './files';

export type ListedOperator = Pick<OperatorFacts, 'name' | 'module' | 'provider' | 'providerVersion'>;

interface IndexFile {
  /** Each provider's version. */
  providers: Record<string, string>;
  /** The classes that each module defines, separated by spaces. */
  modules: Record<string, string>;
}

/** In the picker's order. Each version offers those that it has. */
const POPULAR = `BashOperator PythonOperator BranchPythonOperator PythonVirtualenvOperator SQLExecuteQueryOperator
  PostgresOperator MySqlOperator SnowflakeOperator SnowflakeSqlApiOperator HiveOperator SqlSensor DockerOperator
  KubernetesPodOperator SSHOperator EmailOperator SlackWebhookOperator TriggerDagRunOperator ExternalTaskSensor
  FileSensor HttpOperator SimpleHttpOperator HttpSensor SparkSubmitOperator DatabricksSubmitRunOperator
  DatabricksRunNowOperator S3KeySensor AthenaOperator AWSAthenaOperator GlueJobOperator EcsRunTaskOperator ECSOperator
  EmrAddStepsOperator EmrCreateJobFlowOperator BigQueryInsertJobOperator BigQueryOperator GCSToBigQueryOperator
  GoogleCloudStorageToBigQueryOperator GCSObjectExistenceSensor GoogleCloudStorageObjectSensor
  DataprocSubmitJobOperator`.split(/\s+/);

const listed = new WeakMap<IndexFile, ListedOperator[]>();

/** Every public operator, sensor and notifier of a version. Airflow's own come first. It loads no provider. */
export function listOperators(version: AirflowVersion): ListedOperator[] {
  const index = recordedFile<IndexFile>(`index-${version}`);
  if (!listed.has(index)) {
    const all = Object.entries(index.modules).flatMap(([module, names]) => {
      const provider = providerOf(version, module)!;
      return names.split(' ').map((name) => ({ name, module, provider, providerVersion: index.providers[provider] }));
    });
    listed.set(
      index,
      all.sort((a, b) => Number(b.provider === 'core') - Number(a.provider === 'core')),
    );
  }
  return listed.get(index)!;
}

export function popularOperators(version: AirflowVersion): string[] {
  const names = new Set(listOperators(version).map(({ name }) => name));
  return POPULAR.filter((name) => names.has(name));
}

const pathEnding = (table: object | undefined, name: string) =>
  Object.keys(table ?? {}).find((path) => splitPath(path)[1] === name);

const pathIn = (file: ProviderFile | undefined, name: string) =>
  pathEnding(file?.classes, name) ?? pathEnding(file?.aliases, name);

/** The usual class of a name, or of an old name that still imports. Airflow's own are found without the index. */
export function findOperator(version: AirflowVersion, name: string): OperatorFacts | undefined {
  const inIndex = () =>
    listOperators(version)
      .find((operator) => operator.name === name)
      ?.module.concat('.', name);
  const path = pathIn(coreFile(version), name) ?? inIndex() ?? pathIn(fileOf(version, 'airflow.contrib'), name);
  return path === undefined ? undefined : operatorFacts(version, path);
}

/** The path of the class that takes the place of one which the version no longer has, or does not have yet. */
export function replacementOf(version: AirflowVersion, path: string): string | undefined {
  return own(recordedFile<{ replacements: Record<string, string> }>(`replacements-${version}`).replacements, path);
}
