import { escapePattern } from '../../python/text/pattern';
import { asString } from '../../python/value';
import { hasDagFile, type FullScenario } from '../../scenario/scenario';
import { accessOf, isCalled, pathOf, type Site } from '../tree';
import { changesFor, type Setup } from './finding';
import type { Investigation } from './investigation';
import { addingEntry, findDagCall, firstEntry } from './python-file';

/** JSON of the shape that the template expects of a value, empty where the user is to fill it in. */
function blankFor({ node, parent, statement }: Site): string {
  const access = accessOf(parent?.node);
  if (parent && access?.owner === node && !isCalled(parent))
    return `{${JSON.stringify(access.name)}: ${blankFor(parent)}}`;
  const isLoopedOver = !parent && statement.typename === 'For' && statement.arr === node;
  const isJoined = parent?.node.typename === 'Filter' && parent.node.name === 'join';
  return isLoopedOver || isJoined ? '[""]' : '""';
}

/** The offset between the quotes of the last empty string. */
const caretIn = (text: string) => text.lastIndexOf('""') + 1;

function addToDagFile(label: string, entry: string, scenario: FullScenario): Setup | undefined {
  const dagCall = findDagCall(scenario);
  const edit = dagCall && addingEntry(dagCall, 'params', entry);
  const changes = edit && changesFor({ label, edits: [edit] }, scenario);
  if (!changes) return undefined;
  const offset = edit.at.start + caretIn(edit.text);
  return { label, changes, caret: { file: dagCall.file.name, offset } };
}

/** The offset just inside the dict that is written under these keys, each within the one before. */
function insideDict(text: string, keys: string[]): number | undefined {
  let offset = text.indexOf('{') + 1;
  for (const key of keys) {
    const [opening, another] = text
      .slice(offset)
      .matchAll(new RegExp(`["']${escapePattern(key)}["']\\s*:\\s*\\{`, 'g'));
    // Of two dicts with one name, the text alone does not tell which is meant.
    if (!opening || another) return undefined;
    offset += opening.index + opening[0].length;
  }
  return offset;
}

/** Gives a value to the param or the key of the run's conf that a lookup does not find. */
export function addKey(site: Site, { scenario }: Investigation): Setup | undefined {
  const access = accessOf(site.node);
  const [, root, within] = /^(params|dag_run\.conf)(?:\.(.+))?$/.exec(pathOf(access?.owner)) ?? [];
  if (!access || !root || isCalled(site)) return undefined;
  const field = root === 'params' ? root : 'conf';
  const keys = within?.split('.') ?? [];
  const label = `Add ${field === 'params' ? 'param' : 'conf key'} \`${[...keys, access.name].join('.')}\``;
  const entry = `${JSON.stringify(access.name)}: ${blankFor(site)}`;
  if (field === 'params' && hasDagFile(scenario)) return within ? undefined : addToDagFile(label, entry, scenario);
  const text = scenario[field].includes('{') ? scenario[field] : '{}';
  const start = insideDict(text, keys);
  if (start === undefined) return undefined;
  const head = text.slice(0, start) + firstEntry(entry, text.slice(start));
  return { label, changes: { [field]: head + text.slice(start) }, caret: { field, offset: caretIn(head) } };
}

/** Adds the XCom that a call of `xcom_pull` does not find. */
export function addXCom(site: Site, investigation: Investigation): Setup | undefined {
  if (site.node.typename !== 'FunCall') return undefined;
  const { positional, keywords } = site.node.args;
  const argument = (index: number, keyword: string, fallback?: string) => {
    const node = positional[index] ?? keywords.find(([name]) => name === keyword)?.[1];
    return node ? asString(investigation.valueOf(node) ?? null) : fallback;
  };
  const taskId = argument(0, 'task_ids');
  const key = argument(2, 'key', 'return_value');
  const { xcoms, dagId } = investigation.scenario;
  const isThere = xcoms.some((xcom) => xcom.taskId === taskId && (xcom.key ?? 'return_value') === key);
  if (!taskId || !key || isThere || argument(1, 'dag_id', dagId) !== dagId) return undefined;
  const value = blankFor(site);
  const isReturned = key === 'return_value';
  return {
    label: `Add XCom ${isReturned ? '' : `\`${key}\` `}of \`${taskId}\``,
    changes: { xcoms: [...xcoms, { taskId, ...(!isReturned && { key }), value }] },
    caret: { field: 'xcoms', offset: caretIn(value) },
  };
}
