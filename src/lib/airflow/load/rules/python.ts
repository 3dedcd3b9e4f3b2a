import { PyError } from '../../../python/errors';
import { Instance } from '../../../python/interpreter/instance';
import type { Rules } from '.';

export const PYTHON_RULES: Rules = {
  PythonOperator: {
    checks: ['python_callable'],
    construct(call) {
      if (!call.keywords.has('python_callable')) return;
      const kind = call.kind('python_callable');
      const isKnownObject = kind !== 'object' || call.value('python_callable') instanceof Instance;
      if (kind !== undefined && kind !== 'function' && isKnownObject)
        throw new PyError('AirflowException', '`python_callable` param must be callable');
    },
  },
};
