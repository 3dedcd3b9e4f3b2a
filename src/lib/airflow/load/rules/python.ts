import { Instance } from '../../../python/interpreter/instance';
import { ConstructorCall } from '../recorded-constructor';
import type { Rules } from '.';

export const PYTHON_RULES: Rules = {
  PythonOperator: {
    checks: ['python_callable'],
    construct(call) {
      const kind = call.kind('python_callable');
      const isKnownObject = kind !== 'object' || call.value('python_callable') instanceof Instance;
      if (kind === undefined || kind === 'unset' || kind === 'function' || !isKnownObject) return;
      // Whatever cannot be called is refused in the same words as None.
      new ConstructorCall(call.facts, call.self, new Map([...call.keywords, ['python_callable', null]])).check([]);
    },
  },
};
