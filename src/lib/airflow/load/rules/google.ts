import { getAttribute } from '../../../python/attributes';
import { Dict } from '../../../python/builtins/dict';
import { NotSimulated, PyError } from '../../../python/errors';
import type { Rule, Rules } from '.';
import { isSet } from '../values';

/** A name that is still there was not found on the search path, and the operator then opens it by itself. */
const opensFile = (field: string, isFile: (text: string) => boolean): Rule => ({
  prepare(self) {
    const value = getAttribute(self, field);
    if (typeof value === 'string' && isFile(value))
      throw new NotSimulated(`reading ${value}, which ${self.ownClass.name} opens from the worker's own folder`);
  },
});

const opensJson = (field: string) => opensFile(field, (text) => text.endsWith('.json'));

export const GOOGLE_RULES: Rules = {
  BigQueryInsertJobOperator: opensJson('configuration'),
  GoogleCampaignManagerInsertReportOperator: opensJson('report'),
  GoogleDisplayVideo360CreateQueryOperator: opensJson('body'),
  GoogleSearchAdsInsertReportOperator: opensJson('report'),
  CloudBuildCreateBuildOperator: opensFile('build', () => true),
  GKECreateClusterOperator: {
    checks: ['body'],
    construct(call) {
      const body = call.value('body');
      if (!(body instanceof Dict)) return call.doubted.add('body');
      const has = (key: string) => isSet(body.get(key));
      const hasNodes = has('initial_node_count') || has('node_config');
      if (!has('name') || hasNodes === has('node_pools'))
        throw new PyError('AirflowException', 'Operator has incorrect or missing input.');
      if (call.self.attributes.has('cluster_name')) call.self.attributes.set('cluster_name', body.get('name')!);
    },
  },
};
