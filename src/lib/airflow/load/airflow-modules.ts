import { findAttribute } from '../../python/attributes';
import { BoundMethod, call } from '../../python/callable';
import { PyError } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import { exceptionClass, isKnownException } from '../../python/interpreter/exceptions';
import { PyFunction } from '../../python/interpreter/functions';
import { unknownImport } from '../../python/interpreter/imports';
import { Instance } from '../../python/interpreter/instance';
import { OpenModule } from '../../python/interpreter/module';
import { pendulumZone } from '../../python/modules/pendulum/timezone';
import { binary } from '../../python/operators';
import { isPython36, runtime } from '../../python/runtime';
import { datetimeAt, datetimeClass } from '../../python/time/datetime';
import { timedeltaOf } from '../../python/time/timedelta';
import { func, type Member } from '../../python/type';
import type { Value } from '../../python/value';
import { own } from '../../scenario/scenario';
import { Macros } from '../macros';
import { airflowFacts } from '../operators/facts';
import { installation } from '../installation';
import { applyDefaults } from './default-args';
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

function checkExists(path: string): void {
  const { missingModules } = airflowFacts(installation().profile.version);
  const parts = path.split('.');
  const message = parts.map((_, at) => own(missingModules, parts.slice(0, at + 1).join('.'))).find(Boolean);
  if (message) throw new PyError('ModuleNotFoundError', message);
}

function findExport(path: string, name: string): Value {
  const { operators, missingNames, moduleLocations } = airflowFacts(installation().profile.version);
  if (own(missingNames, path)?.includes(name)) {
    // Python goes on to give the module's path, which depends on the installation.
    const where = own(moduleLocations, path) === 'unknown location' ? ' (unknown location)' : '';
    throw new PyError('ImportError', `cannot import name '${name}'${isPython36() ? '' : ` from '${path}'${where}`}`);
  }
  const [inside, known] = [path.slice('airflow.'.length), BY_NAME.get(name)];
  if (known?.modules.test(inside)) return known.make(path, name);
  if (inside.endsWith('exceptions') && isKnownException(name)) return exceptionClass(name);
  const macro = /^(sdk\.execution_time\.)?macros$/.test(inside) ? findAttribute(new Macros(), name) : undefined;
  if (macro !== undefined) return macro;
  const namesakes = operators.filter((operator) => operator.name === name);
  const exact = namesakes.find(({ modules }) => modules.includes(path) || /^Base/.test(name));
  if (namesakes.length > 0) return operatorClass(exact ?? namesakes[0], !exact);
  return unknownImport(`${path}.${name}`);
}

export function airflowModule(path: string): Value {
  checkExists(path);
  return new OpenModule(path, (name) => findExport(path, name));
}
