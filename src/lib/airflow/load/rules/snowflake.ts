import { Dict } from '../../../python/builtins/dict';
import { entriesOf } from '../../../python/interpreter/operations';
import type { Value } from '../../../python/value';
import { isSet, orOpaque } from '../values';
import type { Rule, Rules } from '.';

const GATHERED = ['warehouse', 'database', 'role', 'schema', 'authenticator', 'session_parameters'];

/** If any of these arguments is set, all go into `hook_params`. */
const gathersHookParams: Rule = {
  construct(call) {
    const entries = GATHERED.map((name): [Value, Value] => [name, call.value(name)]);
    if (!call.self.attributes.has('hook_params') || !entries.some(([, value]) => isSet(value))) return;
    const given = call.keywords.get('hook_params') ?? new Dict();
    call.self.attributes.set(
      'hook_params',
      orOpaque(() => new Dict([...entries, ...entriesOf(given)])),
    );
  },
};

export const SNOWFLAKE_RULES: Rules = {
  SnowflakeOperator: gathersHookParams,
  SnowflakeSqlApiOperator: gathersHookParams,
  SnowflakeCheckOperator: gathersHookParams,
  SnowflakeValueCheckOperator: gathersHookParams,
  SnowflakeIntervalCheckOperator: gathersHookParams,
};
