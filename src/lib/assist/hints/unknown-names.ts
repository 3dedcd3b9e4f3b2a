import { CONTEXT_NAMES, contextName } from '../../airflow/task/context';
import { environment } from '../../jinja/environment';
import { Undefined } from '../../jinja/runtime/undefined';
import type { Expression } from '../../jinja/syntax/nodes';
import { className } from '../../python/attributes';
import { Module } from '../../python/callable';
import { accessTo, keyNames, publicAttributes } from '../names';
import { accessOf, isCalled, pathOf, type Site } from '../tree';
import { addKey } from './additions';
import { mistake, note, pipeable, replace, substitute, within, type Advice, type Finding } from './finding';
import { isProbed, isTested, nearest, type Investigation } from './investigation';
import { neighbourRename } from './neighbours';
import { adviseOwn } from './own-macros';
import { renamesIn } from './renames';

const table = (entries: Record<string, string>) => new Map(Object.entries(entries));

/** Python's builtins, and the filters that do their work. */
const BUILTINS = table({
  len: 'length',
  str: 'string',
  int: 'int',
  float: 'float',
  list: 'list',
  sum: 'sum',
  min: 'min',
  max: 'max',
  abs: 'abs',
  round: 'round',
  sorted: 'sort',
  reversed: 'reverse',
  repr: 'pprint',
  set: 'unique',
});
const OTHER_BUILTINS =
  /^(bool|print|type|isinstance|enumerate|zip|map|filter|any|all|open|eval|getattr|hasattr|tuple|format)$/;

/** Filters of Ansible, dbt and the like, and what does the same here. `_` is the value. */
const FOREIGN_FILTERS = table({
  fromjson: 'macros.json.loads(_)',
  from_json: 'macros.json.loads(_)',
  to_json: '_ | tojson',
  json: '_ | tojson',
  from_yaml: 'macros.yaml.safe_load(_)',
  fromyaml: 'macros.yaml.safe_load(_)',
  to_yaml: 'macros.yaml.dump(_)',
  len: '_ | length',
  str: '_ | string',
  strip: '_ | trim',
});

const OWN_CODE = 'If it is your own, from a plugin or the DAG, define it in `macros.py`.';

const didYouMean = (site: Site, text: string): Advice => [`Did you mean \`${text}\`?`, replace(site, text)];

function adviseBuiltin(name: string, call: Site, investigation: Investigation): Advice {
  const filter = BUILTINS.get(name);
  const cause = "Templates have none of Python's builtins.";
  if (!filter || call.node.typename !== 'FunCall') return [cause];
  const [first, ...others] = call.node.args.positional.map((node) => investigation.siteOf(node));
  const rest = others.map(({ text }) => text).join(', ');
  const expression =
    first &&
    (rest && /^m/.test(name)
      ? `[${first.text}, ${rest}] | ${filter}`
      : `${pipeable(first)} | ${filter}${rest && `(${rest})`}`);
  return [
    `${cause} The \`${filter}\` filter does this.`,
    !!first && call.node.args.keywords.length === 0 && substitute(call, expression),
  ];
}

const CALLBACK_NAMES = new Map([
  [
    'exception',
    "Airflow has it for a task's failure and retry callbacks and its email, but not for a DAG's callbacks or the task's own fields. To render a notifier, give its DAG file.",
  ],
  ['exception_html', "Airflow has it only for a task's failure and retry emails."],
  ['reason', "Airflow has it only for a DAG's own callbacks."],
]);

function adviseName(site: Site, name: string, investigation: Investigation): Advice {
  const { templateScope, simulation, scenario } = investigation;
  const own = adviseOwn(name, 'user_defined_macros', scenario);
  if (own) return own;
  if (isCalled(site) && (BUILTINS.has(name) || OTHER_BUILTINS.test(name)))
    return adviseBuiltin(name, site.parent!, investigation);
  for (const path of ['params', 'dag_run.conf', 'var.value']) {
    const owner = templateScope.evaluate(path) ?? null;
    if (keyNames(owner, simulation).includes(name)) return didYouMean(site, path + accessTo(owner, name));
  }
  for (const path of ['macros', 'macros.dateutil.relativedelta', 'macros.datetime', 'dag', 'task', 'ti']) {
    const isLikely = path === 'macros' || /^(relativedelta|now|utcnow|today|\w+_id|try_number|xcom_pull)$/.test(name);
    if (!isLikely || !publicAttributes(templateScope.evaluate(path) ?? null).includes(name)) continue;
    // `datetime.datetime` and `datetime.timedelta` are both directly in macros.
    const inner = name === 'datetime' && /^(datetime|timedelta)$/.test(accessOf(site.parent?.node)?.name ?? '');
    return [`It is in \`${path}\`.`, replace(site, inner ? path : `${path}.${name}`)];
  }
  if (CALLBACK_NAMES.has(name)) return [CALLBACK_NAMES.get(name)!];
  if (/^(null|nil)$/i.test(name)) return didYouMean(site, 'none');
  const known = CONTEXT_NAMES.map((entry) => entry.name).filter((other) => investigation.hasName(other));
  const similar = nearest(name, [...investigation.boundNames, ...known, ...environment().globals.keys()]);
  const renames = renamesIn(scenario.airflow);
  const old = similar
    ? undefined
    : nearest(
        name,
        CONTEXT_NAMES.map((entry) => entry.name),
      );
  const successor =
    old && (renames.get(old) ?? (investigation.dateName === 'logical_date' && neighbourRename(old, simulation)));
  if (successor && successor.expression && !successor.needsIntervals)
    return [
      `Did you mean what this version calls \`${successor.expression}\`?`,
      substitute(site, successor.expression),
    ];
  return similar ? didYouMean(site, similar) : [isCalled(site) ? OWN_CODE : `It is no name of Airflow's. ${OWN_CODE}`];
}

/** Whether a missing value does harm. Airflow 1.10 lets templates test one, and any version lets them carry one along. */
function doesHarm(site: Site, investigation: Investigation): boolean {
  if (isProbed(site)) return false;
  if (!environment().strictUndefined) return !isTested(site);
  const { outcome } = investigation;
  return investigation.hasFailed || ('text' in outcome && /\bUndefined\b/.test(outcome.text));
}

const silently = (investigation: Investigation) =>
  environment().strictUndefined || investigation.hasFailed ? '' : ', and Airflow 1.10 silently prints it as nothing';

export function* names(investigation: Investigation): Generator<Finding> {
  // Names of other versions have a check of their own.
  const isElsewhere = (name: string) => !!contextName(name) && !investigation.simulation.params.contains(name);
  const unknown = investigation.outerNames.filter(
    ({ node }) => !investigation.hasName(node.value) && !isElsewhere(node.value),
  );
  const guarded = new Set(
    unknown
      .filter((site) => isProbed(site) || (!environment().strictUndefined && isTested(site)))
      .map(({ node }) => node.value),
  );
  const advised = new Set<string>();
  for (const site of unknown) {
    const name = site.node.value;
    const isReached = investigation.wasReached(site);
    if (guarded.has(name) || (isReached && !doesHarm(site, investigation)) || advised.add(name).size > 50) continue;
    const [sentence, repair] = adviseName(site, name, investigation);
    const state = investigation.bears(site) ? silently(investigation) : ', which will matter in a run that reaches it';
    yield (investigation.bears(site) ? mistake : note)(
      'unknown-name',
      site,
      `\`${name}\` is not defined${state}. ${sentence}`,
      repair,
    );
  }
}

export function* filters(investigation: Investigation): Generator<Finding> {
  for (const site of investigation.sitesOf('Filter', 'Is')) {
    const { name, nameSpan, target, typename } = site.node;
    const [noun, known] = typename === 'Is' ? ['test', environment().tests] : ['filter', environment().filters];
    if (known.has(name)) continue;
    const [at, operand] = [
      within(site, nameSpan.start, nameSpan.end),
      target && typename === 'Filter' && investigation.siteOf(target),
    ];
    const [foreign, similar] = [FOREIGN_FILTERS.get(name), nearest(name, known.keys())];
    const tail = site.tree.text.slice(nameSpan.end, site.end);
    const isMacro =
      publicAttributes(investigation.templateScope.evaluate('macros')!).includes(name) && name.includes('_');
    let advice: Advice = similar ? [`Did you mean \`${similar}\`?`, replace(at, similar)] : [OWN_CODE];
    const own = typename === 'Filter' && adviseOwn(name, 'user_defined_filters', investigation.scenario);
    if (own) advice = own;
    else if (
      operand &&
      foreign &&
      !(
        investigation.templateScope.evaluate(foreign.replace(/\.\w+\(.*/, '')) instanceof Undefined &&
        foreign.includes('(')
      )
    )
      advice = [
        `\`${foreign.replace('_ ', '').replace('(_)', '')}\` does this.`,
        substitute(
          site,
          foreign.replace(/\b_\b/, () => pipeable(operand)),
        ),
      ];
    else if (operand && isMacro)
      advice = [
        'It is a function in `macros`.',
        substitute(site, `macros.${name}(${operand.text}${tail.length > 2 ? `, ${tail.slice(1)}` : ')'}`),
      ];
    else if (operand && publicAttributes(investigation.valueOf(operand.node) ?? null).includes(name))
      advice = [
        'It is a method, which follows a dot.',
        substitute(
          site,
          `${operand.node.typename === 'Filter' ? `(${operand.text})` : pipeable(operand)}.${name}${tail || '()'}`,
        ),
      ];
    yield (investigation.hasFailed ? mistake : note)(
      'unknown-filter',
      at,
      `Airflow has no \`${name}\` ${noun}. ${advice[0]}`,
      advice[1],
    );
  }
}

function adviseAttribute(site: Site, name: string, ownerNode: Expression, investigation: Investigation): Advice {
  const [owner, { text }, path] = [
    investigation.valueOf(ownerNode)!,
    investigation.siteOf(ownerNode),
    pathOf(ownerNode),
  ];
  if (path === 'var') return didYouMean(site, `var.value${accessTo(null, name)}`);
  if (path === 'macros.datetime' && /^(datetime|timedelta)$/.test(name))
    return ['It is the class, not the module.', replace(site, `macros.${name}`)];
  if (path === 'dag_run.conf' && owner === null)
    return [
      'On Airflow 1.10 it is None for a run without a configuration.',
      name === 'get' && replace(investigation.siteOf(ownerNode), `(${text} or {})`),
    ];
  const key = nearest(name, keyNames(owner, investigation.simulation));
  const attribute = nearest(name, publicAttributes(owner));
  if (key ?? attribute) return didYouMean(site, text + (key === undefined ? `.${attribute}` : accessTo(owner, key)));
  if (path === 'macros')
    return [
      "A plugin's macros are under `macros.<plugin>`, once macros.py defines the plugin. Those of `user_defined_macros` take no prefix.",
    ];
  if (path.startsWith('var.value.'))
    return [
      '`var.value` gives text; `var.json` reads it as JSON.',
      replace(investigation.siteOf(ownerNode), text.replace('value', 'json')),
    ];
  if (path === 'params') return ["Add it to the DAG's params."];
  if (path !== 'dag_run.conf') return [''];
  return [
    'Give the run a value for it or, if runs may lack it, read it with `get` and a default.',
    !isCalled(site) && /^\w+$/.test(name) && replace(site, `${text}.get('${name}', '')`, 'Make it optional'),
  ];
}

export function* attributes(investigation: Investigation): Generator<Finding> {
  const sites = investigation.sitesOf('Attribute', 'LookupVal');
  const guarded = new Set(
    sites
      .filter((site) => isProbed(site) || (!environment().strictUndefined && isTested(site)))
      .map(({ node }) => pathOf(node)),
  );
  for (const site of sites) {
    const [access, value] = [accessOf(site.node), investigation.valueOf(site.node)];
    if (access && value instanceof Module && isCalled(site) && publicAttributes(value).includes(access.name)) {
      yield mistake(
        'module-called',
        site,
        `\`${site.text}\` is a module. What you call is inside it, under the same name.`,
        replace(within(site, site.end, site.end), `.${access.name}`, `Add .${access.name}`),
      );
    }
    if (
      !access ||
      !(value instanceof Undefined) ||
      !value.explain().includes('has no attribute') ||
      !doesHarm(site, investigation)
    )
      continue;
    // Past a failure, a lookup may stand behind a test that would have skipped it.
    const isKeyOfData = /^(params|dag_run\.conf|var\.json)\b/.test(pathOf(access.owner));
    if ((pathOf(site.node) && guarded.has(pathOf(site.node))) || (isKeyOfData && !investigation.wasReached(site)))
      continue;
    const [sentence, repair] = adviseAttribute(site, access.name, access.owner, investigation);
    const subject = pathOf(access.owner)
      ? `\`${pathOf(access.owner)}\``
      : `This ${className(investigation.valueOf(access.owner)!)}`;
    const message = `${subject} has no \`${access.name}\`${silently(investigation)}. ${sentence}`.trim();
    yield { ...mistake('unknown-attribute', site, message, repair), setup: addKey(site, investigation) };
  }
}
