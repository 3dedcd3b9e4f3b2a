import { isIn, SINCE_3 } from '../../airflow/versions/releases';
import type { Simulation } from '../../airflow/task/simulation';
import { typeOf } from '../../python/attributes';
import type { CallNode } from '../../jinja/syntax/nodes';
import { repr } from '../../python/repr';
import { asString } from '../../python/value';
import { accessOf, isPrinted, type Site } from '../tree';
import { mistake, note, replace, within, type Finding } from './finding';
import { isProbed, isTested, nearest, type Investigation } from './investigation';

function explainNone(site: Site<CallNode>, investigation: Investigation): Finding {
  const { positional, keywords } = site.node.args;
  const argument = (index: number, keyword: string) => {
    const node = positional[index] ?? keywords.find(([name]) => name === keyword)?.[1];
    return node && { site: investigation.siteOf(node), text: asString(investigation.valueOf(node) ?? null) };
  };
  const [task, key] = [argument(0, 'task_ids'), argument(2, 'key')];
  const xcoms = investigation.scenario.xcoms.map(({ taskId, key = 'return_value' }) => ({ taskId, key }));
  const wanted = key?.text ?? 'return_value';
  const adding = (text: string) =>
    replace(within(site, site.end - 1, site.end - 1), (/[(,]\s*\)$/.test(site.text) ? '' : ', ') + text, `Add ${text}`);
  if (!task && isIn(SINCE_3, investigation.scenario.airflow)) {
    const pusher = xcoms.findLast((xcom) => xcom.key === wanted);
    return mistake(
      'xcom-without-task',
      site,
      "Without `task_ids`, Airflow 3 looks only at this task's own XComs and gives None. Airflow 2 looked at every task's.",
      pusher && adding(`task_ids=${repr(pusher.taskId)}`),
    );
  }
  const keys = xcoms.filter(({ taskId }) => !task || taskId === task.text).map((xcom) => xcom.key);
  if (positional.length === 2 && keys.includes(argument(1, '')!.text ?? '')) {
    const second = argument(1, '')!.site;
    return mistake(
      'xcom-none',
      site,
      'The second argument of `xcom_pull` is `dag_id`, not `key`, so nothing is found.',
      replace(second, `key=${second.text}`),
    );
  }
  const tasks = xcoms.map(({ taskId }) => taskId);
  const similarTask =
    task?.text &&
    keys.length === 0 &&
    // A task in a group has the group's id in front of its own.
    (tasks.find((id) => id.endsWith(`.${task.text}`)) ?? nearest(task.text, tasks));
  if (similarTask)
    return mistake(
      'xcom-none',
      site,
      `No task \`${task.text}\` pushed an XCom, so this is None. Did you mean \`${similarTask}\`?`,
      replace(task.site, repr(similarTask)),
    );
  if (keys.includes(wanted))
    return note('xcom-none', site, 'This pull gives None: the XCom is null, or belongs to another DAG or map index.');
  // A template that finds the only XCom with another pull knows of it, and wants a second one here.
  const isFoundElsewhere = investigation
    .sitesOf('FunCall')
    .some(({ node }) => accessOf(node.name)?.name === 'xcom_pull' && (investigation.valueOf(node) ?? null) !== null);
  const other = nearest(wanted, keys) ?? (keys.length === 1 && !isFoundElsewhere ? keys[0] : undefined);
  if (other)
    return mistake(
      'xcom-none',
      site,
      `Nothing was pushed under the key \`${wanted}\`, so this is None. There is an XCom under \`${other}\`.`,
      key ? replace(key.site, repr(other)) : adding(`key=${repr(other)}`),
    );
  const isReadFrom = accessOf(site.parent?.node)?.owner === site.node;
  return (isReadFrom ? mistake : note)(
    'xcom-none',
    site,
    '`xcom_pull` gives None, and no error, when nothing was pushed. Add the XCom under Mock data to see its value here.',
  );
}

export function* pulls(investigation: Investigation): Generator<Finding> {
  for (const site of investigation.sitesOf('FunCall')) {
    if (accessOf(site.node.name)?.name !== 'xcom_pull') continue;
    const [value, user] = [investigation.valueOf(site.node), site.parent?.node];
    if (
      value === null &&
      !isTested(site) &&
      !(isProbed(site) && user?.typename === 'Filter' && user.args.positional.length > 1)
    )
      yield explainNone(site, investigation);
    const needsList = isPrinted(site) || (user?.typename === 'Filter' && /^(tojson|string)$/.test(user.name));
    if (value !== undefined && typeOf(value).key === 'LazyXCom' && needsList) {
      const message =
        'For several tasks or a mapped one, `xcom_pull` gives a lazy sequence that does not show its values. `list` reads them.';
      yield mistake('xcom-lazy', site, message, replace(within(site, site.end, site.end), ' | list', 'Add | list'));
    }
  }
}

/** Jinja that reached a field from an XCom or from the arguments of a mapped group. */
export function* unrenderedValues(simulation: Simulation): Generator<Finding> {
  for (const { text, isFromXCom } of simulation.definition.unrendered ?? []) {
    const [tag] = /\{\{.{0,50}?\}\}|\{%.{0,50}?%\}|\{[{%]/.exec(text)!;
    const message = isFromXCom
      ? `\`${tag}\` came from an XCom, so Airflow does not render it. Write it in the task's own field, or have the task before it fill in the value.`
      : `\`${tag}\` is an argument of a mapped task group, so Airflow does not render it. Write it in the task's own field.`;
    yield note('not-rendered', undefined, message);
  }
}
