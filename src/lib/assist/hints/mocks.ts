import { ConnectionAccessor } from '../../airflow/objects/connection';
import { VariableAccessor } from '../../airflow/objects/variables';
import { Dict } from '../../python/builtins/dict';
import { BoundMethod } from '../../python/callable';
import { writeJson } from '../../python/modules/json';
import { repr } from '../../python/repr';
import { ScenarioError } from '../../scenario/scenario';
import { readData } from '../../scenario/typed-data';
import { accessTo, keyNames } from '../names';
import { accessOf, isCalled, pathOf, stringOf, type Site } from '../tree';
import { mistake, note, replace, within, type Finding } from './finding';
import { isProbed, isTested, nearest, type Investigation } from './investigation';

/** `owner.name`, `owner['name']` and `owner.get('name', …)`, each as the site of the whole lookup. */
function* lookups(investigation: Investigation) {
  for (const site of investigation.sitesOf('Attribute', 'LookupVal', 'FunCall')) {
    const { node } = site;
    const access = accessOf(node.typename === 'FunCall' ? node.name : node);
    if (!access) continue;
    const owner = investigation.siteOf(access.owner);
    if (node.typename !== 'FunCall') {
      if (!isCalled(site)) yield { site: site as Site, owner, key: access.name, isGet: false };
      continue;
    }
    const [first, second = node.args.keywords[0]?.[1]] = node.args.positional;
    const key = access.name === 'get' ? stringOf(first) : undefined;
    if (key !== undefined)
      yield { site: site as Site, owner, key, isGet: true, fallback: second && investigation.siteOf(second) };
  }
}

export function* hyphens(investigation: Investigation): Generator<Finding> {
  for (const site of investigation.sitesOf('Attribute')) {
    const { node, tree, end } = site;
    const rest = /^(-\w+)+/.exec(tree.text.slice(end, end + 200))?.[0];
    const owner = rest && investigation.valueOf(node.target);
    if (!rest || !owner) continue;
    const [name, keys] = [node.name + rest, keyNames(owner, investigation.simulation)];
    const isAccessor = owner instanceof VariableAccessor || owner instanceof ConnectionAccessor;
    if (!keys.includes(name) && (!isAccessor || keys.includes(node.name))) continue;
    const at = within(site, site.start, end + rest.length);
    const message = `After a dot, a hyphen is a minus sign, so this reads \`${node.name}\` and then subtracts. Put \`${name}\` in brackets.`;
    yield mistake(
      'hyphen-in-name',
      at,
      message,
      replace(at, `${investigation.siteOf(node.target).text}[${repr(name)}]`),
    );
  }
}

export function* dottedPaths(investigation: Investigation): Generator<Finding> {
  const { variables } = investigation.scenario;
  for (const { site, owner, key, fallback } of lookups(investigation)) {
    const [name, ...path] = key.split('.');
    if (pathOf(owner.node) !== 'var.json' || Object.hasOwn(variables, key) || !Object.hasOwn(variables, name)) continue;
    const steps = [name, ...path].map((step, index) =>
      fallback ? `.get(${repr(step)}, ${index < path.length ? '{}' : fallback.text})` : `[${repr(step)}]`,
    );
    const message = `\`${key}\` is looked up as one variable's name, dots and all, and not as a path into \`${name}\`.`;
    yield mistake('dotted-path', site, message, replace(site, owner.text + steps.join(''), 'Follow the path'));
  }
}

export function* hiddenKeys(investigation: Investigation): Generator<Finding> {
  for (const site of investigation.sitesOf('Attribute')) {
    const { target, name } = site.node;
    if (isCalled(site) || site.parent?.node.typename === 'Is' || !(investigation.valueOf(target) instanceof Dict))
      continue;
    const owner = investigation.valueOf(target) as Dict;
    if (!owner.contains(name) || !(investigation.valueOf(site.node) instanceof BoundMethod)) continue;
    const message = `\`${site.text}\` is the dict's own \`${name}\` method, which hides the key of that name. Brackets look for the key first.`;
    yield mistake(
      'hidden-by-method',
      site,
      message,
      replace(site, `${investigation.siteOf(target).text}[${repr(name)}]`),
    );
  }
}

export function* paramsInConf(investigation: Investigation): Generator<Finding> {
  const { params, inputs, confOverridesParams } = investigation.simulation;
  const { conf } = inputs;
  const all = [...lookups(investigation)];
  for (const { site, owner, key, fallback } of all) {
    if (
      pathOf(owner.node) !== 'dag_run.conf' ||
      conf.contains(key) ||
      !params.contains(key) ||
      !investigation.bears(site)
    )
      continue;
    if (all.some((other) => other.key === key && pathOf(other.owner.node) === 'params')) continue;
    const param = `params${accessTo(params, key)}`;
    const message = `\`dag_run.conf\` holds only what the run was triggered with, never a param's default.${confOverridesParams ? ` \`${param}\` gives the one or else the other.` : ''}`;
    const repair = replace(site, confOverridesParams ? param : `(dag_run.conf or {}).get(${repr(key)}, ${param})`);
    yield (fallback || isProbed(site) || isTested(site) ? note : mistake)('param-not-in-conf', site, message, repair);
  }
}

export function* missingMocks(investigation: Investigation): Generator<Finding> {
  for (const { site, owner, key, isGet, fallback } of investigation.hasFailed ? lookups(investigation) : []) {
    const accessor = investigation.valueOf(owner.node);
    const noun =
      accessor instanceof VariableAccessor ? 'variable' : accessor instanceof ConnectionAccessor && 'connection';
    if (!noun || fallback || key === 'get' || investigation.valueOf(site.node) !== undefined) continue;
    const known = keyNames(accessor!, investigation.simulation);
    const [similar, user] = [nearest(key, known), site.parent];
    if (known.includes(key)) {
      if (
        pathOf(owner.node) === 'var.json' &&
        investigation.templateScope.evaluate(`var.json[${repr(key)}]`) === undefined
      )
        yield* notJson(site, key, investigation);
    } else if (!isGet && isProbed(site)) {
      const isTest = user!.node.typename === 'Is';
      const given = user!.node.typename === 'Filter' && user!.node.args.positional[0];
      const lookup = `${owner.text}.get(${repr(key)}, ${given ? investigation.siteOf(given).text : isTest ? 'none' : "''"})`;
      const message = `A missing ${noun} raises at once, before \`${isTest ? 'is defined' : 'default'}\` sees it. \`get\` takes a default.`;
      yield mistake(
        'default-too-late',
        user,
        message,
        replace(
          user!,
          isTest ? `${lookup} is ${/\b(un|not\s+)defined/.test(user!.text) ? '' : 'not '}none` : lookup,
          'Use get',
        ),
      );
    } else if (similar) {
      yield mistake(
        'unknown-mock',
        site,
        `There is no ${noun} \`${key}\`. Did you mean \`${similar}\`?`,
        replace(site, owner.text + accessTo(accessor!, similar)),
      );
    }
  }
}

function* notJson(site: Site, name: string, { scenario: { variables } }: Investigation): Generator<Finding> {
  const json = asJson(variables[name]);
  const message = `The variable \`${name}\` is not JSON${json ? ': it is written as Python' : ''}, so \`var.json\` cannot read it. \`var.value\` gives its text.${json ? ` As JSON, it must be saved in Airflow again.` : ''}`;
  yield mistake(
    'variable-not-json',
    site,
    message,
    json
      ? { label: 'Rewrite it as JSON', changes: { variables: { ...variables, [name]: json } } }
      : replace(site, site.text.replace('json', 'value')),
  );
}

function asJson(text: string): string | undefined {
  try {
    return writeJson(readData(text, 'variables'));
  } catch (error) {
    if (error instanceof ScenarioError) return undefined;
    throw error;
  }
}
