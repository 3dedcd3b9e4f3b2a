import { Dict } from '../../../python/builtins/dict';
import { NotSimulated, PyError, valueError } from '../../../python/errors';
import { Opaque } from '../../../python/opaque';
import { refuseMarks } from '../../../python/placeholders/marks';
import { OTHER_KEYWORDS } from '../../operators/facts';
import type { Rule, Rules } from '.';
import { isSet } from '../values';

/** A name that is still there was not found on the search path, and the operator then opens it by itself. */
const opensFile = (fields: string[], isFile: (text: string) => boolean): Rule => ({
  prepare(self) {
    const value = fields.map((field) => self.attributes.get(field)).find((each) => each !== undefined);
    if (typeof value === 'string' && isFile(value))
      throw new NotSimulated(`reading ${value}, which ${self.ownClass.name} opens from the worker's own folder`);
  },
});

const opensJson = (field: string) => opensFile([field], (text) => text.endsWith('.json'));

/** Takes `dataset_id` and `table_id` from the end of a dotted name, before any rendering. */
const splitsTableName = (argument: string, parts: string[]): Rule => ({
  checks: [argument],
  construct({ self, keywords }) {
    const name = keywords.get(argument);
    if (name === undefined || name instanceof Opaque) return;
    if (typeof name !== 'string') throw new NotSimulated(`Airflow's error for a ${argument} that is no string`);
    refuseMarks(name);
    const given = name.split('.');
    if (given.length !== parts.length)
      throw valueError(`Could not parse ${name} as ${parts.map((part) => `<${part}>`).join('.')}`);
    const [dataset, table] = given.slice(-2);
    self.attributes.set('dataset_id', dataset).set('table_id', table);
  },
});

const namedByBody: Rule = {
  checks: ['body'],
  construct(call) {
    const body = call.value('body');
    if (body instanceof Opaque) return call.self.attributes.set('resource_id', body);
    const name = (body instanceof Dict && body.get('name')) || call.value('resource_id');
    if (!(body instanceof Dict) || !isSet(name)) call.doubted.add('body');
    else call.self.attributes.set('resource_id', name);
  },
};

export const GOOGLE_RULES: Rules = {
  BigQueryInsertJobOperator: opensJson('configuration'),
  GoogleCampaignManagerInsertReportOperator: opensJson('report'),
  GoogleDisplayVideo360CreateQueryOperator: opensJson('body'),
  GoogleSearchAdsInsertReportOperator: opensJson('report'),
  // 1.10 calls its field `body`.
  CloudBuildCreateBuildOperator: opensFile(['build', 'body'], () => true),
  BigQueryToSqlBaseOperator: splitsTableName('dataset_table', ['dataset', 'table']),
  BigQueryToMsSqlOperator: splitsTableName('source_project_dataset_table', ['project', 'dataset', 'table']),
  ComputeEngineInsertInstanceOperator: namedByBody,
  ComputeEngineInsertInstanceFromTemplateOperator: namedByBody,
  ComputeEngineInsertInstanceTemplateOperator: namedByBody,
  ComputeEngineInsertInstanceGroupManagerOperator: namedByBody,
  DataprocCreateClusterOperator: {
    takesOthers: (keywords) =>
      ['cluster_config', 'virtual_cluster_config'].every((name) => (keywords.get(name) ?? null) === null),
    construct({ self, keywords }) {
      const built = keywords.get(OTHER_KEYWORDS);
      if (built) self.attributes.set('cluster_config', built);
    },
  },
  GKECreateClusterOperator: {
    checks: ['body'],
    construct(call) {
      const body = call.value('body');
      if (body instanceof Opaque) return;
      if (!(body instanceof Dict)) return call.doubted.add('body');
      const has = (key: string) => isSet(body.get(key));
      const hasNodes = has('initial_node_count') || has('node_config');
      if (!has('name') || hasNodes === has('node_pools'))
        throw new PyError('AirflowException', 'Operator has incorrect or missing input.');
      if (call.self.attributes.has('cluster_name')) call.self.attributes.set('cluster_name', body.get('name')!);
    },
  },
};
