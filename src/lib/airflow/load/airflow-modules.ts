import { findAttribute } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { BoundMethod, call } from '../../python/callable';
import { PyError } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import { exceptionClass, isKnownException } from '../../python/interpreter/exceptions';
import { PyFunction } from '../../python/interpreter/functions';
import { unknownImport } from '../../python/interpreter/imports';
import { Instance } from '../../python/interpreter/instance';
import { OpenModule } from '../../python/interpreter/open-module';
import { pendulumZone } from '../../python/modules/pendulum/timezone';
import { binary } from '../../python/operators';
import { runtime } from '../../python/runtime';
import { datetimeAt, datetimeClass } from '../../python/time/datetime';
import { timedeltaOf } from '../../python/time/timedelta';
import { func, type Member } from '../../python/type';
import type { Value } from '../../python/value';
import { ASSET_CLASS_NAMES, importedAssetClass } from '../assets/classes';
import { Macros } from '../macros';
import { RETURN_KEY } from '../objects/xcom-table';
import { findOperator } from '../operators/catalog';
import { operatorFacts } from '../operators/facts';
import { providerOf } from '../operators/files';
import { cannotImport, checkModuleExists, checkNameExists, lacksModule, offersOperators } from '../operators/imports';
import { PRESETS } from '../run/recurrence';
import type { AirflowVersion } from '../versions/releases';
import { installation } from '../installation';
import { applyDefaults } from './default-args';
import { loggingMixin } from './base-operator';
import { configuration } from './configuration';
import { dagClass } from './dags';
import { assetDecorator, dagDecorator, groupDecorator, roleDecorator, taskDecorator } from './decorators';
import { DEPENDENCY_FUNCTIONS } from './dependencies';
import { groupClass } from './groups';
import { connectionsClass, variableClass } from './mocks';
import { findTask, registry } from './registry';
import { operatorClass } from './operator-classes';
import { paramClass, paramsFrom } from './params';
import { pluginClass } from './user-macros';
import { TIMETABLE_NAMES, timetableClass } from './timetables/built-in';
import { outputOf } from './xcom-arg';

const bound = (member: Member<unknown>) => () => new BoundMethod(null, member);
const utcNow = () => datetimeAt(runtime.now(), pendulumZone());

const daysAgo = func(
  'def days_ago(n, hour: int = 0, minute: int = 0, second: int = 0, microsecond: int = 0)',
  '',
  (days, hour: number, minute: number, second: number, microsecond: number) =>
    binary('-', utcNow().with({ hour, minute, second, microsecond }), timedeltaOf({ days })),
);

function literal([value]: Value[]): Value {
  const wrapper = new Instance(new UserClass('LiteralValue', 'airflow.template.templater'));
  registry().resolvers.set(wrapper, () => value);
  return wrapper;
}

function triggerRuleNamed(name: string): Value {
  const rule = name.toLowerCase();
  if (name === rule.toUpperCase() && registry().rules.triggerRules.includes(rule))
    return installation().profile.triggerRule(rule);
  throw new PyError('AttributeError', `type object 'TriggerRule' has no attribute '${name}'`);
}

const triggerRules = () => new OpenModule('TriggerRule', triggerRuleNamed);

const weightRules = () => new OpenModule('WeightRule', (name) => name.toLowerCase());

const SDK = String.raw`sdk[\w.]*|providers\.common\.compat\.sdk`;

/** Each name, with the modules under `airflow` that offer it in some version. The recorded facts rule out the rest. */
const EXPORTS: [names: string, modules: string, make: (path: string, name: string) => Value][] = [
  ['DAG', `|models(\\.dag)?|${SDK}`, dagClass],
  ['dag', `decorators|models\\.dag|${SDK}`, dagDecorator],
  ['task', `decorators|operators\\.python|${SDK}`, taskDecorator],
  ['task_group', `decorators|${SDK}`, groupDecorator],
  ['setup teardown', `decorators|${SDK}`, (_, name) => roleDecorator(name)],
  ['asset', 'sdk', assetDecorator],
  [ASSET_CLASS_NAMES, `|datasets|providers\\.common\\.compat\\.assets|${SDK}`, importedAssetClass],
  ['TaskGroup', `utils\\.task_group|${SDK}`, groupClass],
  ['Param', `models(\\.param)?|${SDK}`, paramClass],
  ['ParamsDict', `models\\.param|${SDK}`, () => new PyFunction('ParamsDict', ([params]) => paramsFrom(params))],
  ['Variable', `models(\\.variable)?|${SDK}`, (path) => variableClass(/sdk/.test(path))],
  [
    'Connection BaseHook',
    `models(\\.connection)?|hooks(\\.base|\\.base_hook)?|${SDK}`,
    (_, name) => connectionsClass(name),
  ],
  ['AirflowPlugin', `plugins_manager|${SDK}`, pluginClass],
  ['literal', `utils\\.template|${SDK}`, () => new PyFunction('literal', literal)],
  [
    'XComArg',
    `|models(\\.xcom_arg)?|${SDK}`,
    () =>
      new PyFunction('XComArg', ([task, key], keywords) => {
        const known = findTask(task);
        return known ? outputOf(known, (key ?? keywords.get('key')) as string) : task;
      }),
  ],
  ['WeightRule', `utils\\.weight_rule|task\\.weight_rule|${SDK}`, weightRules],
  ['TriggerRule', `utils\\.trigger_rule|task\\.trigger_rule|${SDK}`, triggerRules],
  [
    'apply_defaults',
    'utils\\.decorators',
    () =>
      new PyFunction('apply_defaults', ([body]) =>
        registry().rules.appliesDefaultsItself ? body : applyDefaults(body),
      ),
  ],
  ['conf', `configuration|${SDK}`, configuration],
  [
    '__version__ version',
    'version|',
    (path, name) =>
      name === 'version' && path === 'airflow' ? airflowModule('airflow.version') : installation().profile.name,
  ],
  ['XCOM_RETURN_KEY', 'utils\\.xcom|models(\\.xcom)?', () => RETURN_KEY],
  ['LoggingMixin', 'utils\\.log\\.logging_mixin', loggingMixin],
  ['cron_presets', 'utils\\.dates', () => new Dict(Object.entries(PRESETS))],
  ['days_ago', 'utils\\.dates', bound(daysAgo)],
  ['utcnow', '.*timezone', bound(func('def utcnow()', '', utcNow))],
  ['utc', '.*timezone', () => pendulumZone()],
  [
    'datetime',
    '.*timezone',
    () =>
      new PyFunction('datetime', (args, keywords) =>
        call(datetimeClass, args, new Map([['tzinfo', pendulumZone()], ...keywords])),
      ),
  ],
  ['macros', '|sdk(\\.execution_time)?', () => new Macros()],
  [TIMETABLE_NAMES.join(' '), 'timetables\\.\\w+', timetableClass],
  ...DEPENDENCY_FUNCTIONS.map((member): (typeof EXPORTS)[0] => [
    member.name,
    `models\\.baseoperator|utils\\.helpers|${SDK}`,
    bound(member),
  ]),
];

const BY_NAME = new Map(
  EXPORTS.flatMap(([names, modules, make]) =>
    names.split(' ').map((name) => [name, { modules: new RegExp(`^(${modules})$`), make }]),
  ),
);

const HOLDS_OPERATORS = /^airflow\.(contrib\.|providers\.[\w.]+\.)?(operators|sensors|transfers|notifications)\b/;
const CLASS_NAME = /^[A-Z]\w*(Operator|Sensor|Notifier)$/;
const OPERATOR_PACKAGES = /^airflow\.(contrib|(contrib\.)?(operators|sensors))$/;

/** An operator or notifier. One of a known name in a module that is not recorded is assumed to be the known one. */
function importOperator(version: AirflowVersion, path: string, name: string): Value | undefined {
  const exact = operatorFacts(version, `${path}.${name}`);
  if (exact) return operatorClass(exact);
  const namesake = CLASS_NAME.test(name) && findOperator(version, name);
  return namesake ? operatorClass(namesake, !name.startsWith('Base')) : undefined;
}

/** A module of operators that is imported from its package, as in `from airflow.operators import bash`. */
function importSubmodule(version: AirflowVersion, parent: string, name: string): Value | undefined {
  const path = `${parent}.${name}`;
  if (OPERATOR_PACKAGES.test(path) && !lacksModule(version, path)) return airflowModule(path);
  if (!HOLDS_OPERATORS.test(parent) || !/^[a-z]/.test(name)) return undefined;
  if (lacksModule(version, path)) throw cannotImport(parent, name);
  return offersOperators(version, path) ? airflowModule(path) : undefined;
}

function findExport(path: string, name: string): Value {
  const { version } = installation().profile;
  // Nothing is recorded of providers' hooks and the like, so their files need not load.
  const isRecorded = HOLDS_OPERATORS.test(path) || providerOf(version, path) === 'core';
  if (isRecorded) checkNameExists(version, path, name);
  const inside = path.slice('airflow.'.length);
  const known = BY_NAME.get(name);
  if (known?.modules.test(inside)) return known.make(path, name);
  if (inside.endsWith('exceptions') && isKnownException(name)) return exceptionClass(name);
  const macro = /^(sdk\.execution_time\.)?macros$/.test(inside) ? findAttribute(new Macros(), name) : undefined;
  if (macro !== undefined) return macro;
  const operator = isRecorded || CLASS_NAME.test(name) ? importOperator(version, path, name) : undefined;
  return operator ?? importSubmodule(version, path, name) ?? unknownImport(`${path}.${name}`);
}

export function airflowModule(path: string): Value {
  checkModuleExists(installation().profile.version, path);
  return new OpenModule(path, (name) => findExport(path, name));
}
