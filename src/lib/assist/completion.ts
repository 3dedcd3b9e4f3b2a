import type { ClockAndSeed } from '../airflow/render';
import { environment } from '../jinja/environment';
import type { FullScenario } from '../scenario/scenario';
import { spellAt, templateAt, withScopeAfter, type Caret, type TemplateScope } from './caret';
import { callableOf, describeCallable, preview, signatureText, type Callable } from './describe';
import { accessTo, keysOf, membersOf, namesInScope, type Entry } from './names';
import { openTag, TAG_NAMES } from './tags';
import { blankStrings, openCall, trailingOperand, type OpenCall } from './typed-code';
import { withDefaults } from '../jinja/options';
import { shorten } from './wording';

export interface Completion extends Entry {
  /** What replaces the `replaces` characters before the caret. */
  insert: string;
  replaces: number;
}

const TABLES = { filter: 'filters', test: 'tests' } as const;

function filtersOrTests(kind: keyof typeof TABLES): Entry[] {
  return Array.from(environment()[TABLES[kind]])
    .filter(([name]) => /^\w/.test(name))
    .map(([name, filter]) => ({
      name,
      kind: 'function',
      detail: signatureText(callableOf(name, filter, 1)),
      doc: filter.doc,
    }));
}

function callableAt({ callee, kind }: OpenCall, templateScope: TemplateScope): Callable | undefined {
  if (kind === 'function') return describeCallable(callee.split('.').at(-1)!, templateScope.evaluate(callee) ?? null);
  const filter = environment()[TABLES[kind]].get(callee);
  return filter && callableOf(callee, filter, 1);
}

function parameterIndex({ index, keyword }: OpenCall, { parameters }: Callable): number {
  if (keyword) return parameters.findIndex((parameter) => parameter.split('=')[0] === keyword);
  const rest = parameters.findIndex((parameter) => /^\*\w/.test(parameter));
  return rest >= 0 ? Math.min(index, rest) : index;
}

const mocks = (pairs: [name: string, value: string][], doc: string): Entry[] =>
  Array.from(new Map(pairs), ([name, value]) => ({ name, kind: 'mock', detail: shorten(value, 80), doc }));

const CALENDAR_UNITS = ['month', 'quarter', 'year'];
const DATE_UNITS = ['day', 'week', 'month', 'year', 'decade', 'century'];

/** The units that a date's method takes. */
function unitEntries(callee: string, templateScope: TemplateScope): Entry[] {
  const units = /\.(start|end)_of$/.test(callee) ? ['second', 'minute', 'hour', ...DATE_UNITS] : CALENDAR_UNITS;
  return units.flatMap((name) => {
    const value = templateScope.evaluate(`${callee}('${name}'${callee.endsWith('nth_of') ? ', 1, 1' : ''})`);
    if (value === undefined) return [];
    const detail = callee.endsWith('nth_of') ? '' : (preview(value, templateScope.simulation, 80) ?? '');
    return { name, kind: 'keyword', detail, doc: 'A unit of time.' };
  });
}

/** What could stand in a string that opens at the end of `code`. */
function stringEntries(code: string, templateScope: TemplateScope): Entry[] {
  const { files, xcoms, partitions, view } = templateScope.simulation.scenario;
  const keysAt = (expression: string) => keysOf(templateScope.evaluate(expression) ?? null, templateScope.simulation);
  if (/^[-+]?\s*(include|import|from|extends)\b/.test(code)) return mocks(Object.entries(files), 'A file.');
  const indexed = /\[\s*$/.test(code) && trailingOperand(code.trimEnd().slice(0, -1));
  if (indexed) return keysAt(indexed);
  const call = openCall(code);
  if (!call) return [];
  const { callee, kind, index, keyword } = call;
  if (kind === 'filter' && !keyword) {
    if (index === 0 && callee === 'map') return filtersOrTests('filter');
    return /^(select|reject)/.test(callee) && index === Number(callee.endsWith('attr')) ? filtersOrTests('test') : [];
  }
  const callable = callableAt(call, templateScope);
  const parameter = callable?.parameters[parameterIndex(call, callable)]?.split('=')[0];
  if (callee.endsWith('.xcom_pull') && (parameter === 'task_ids' || parameter === 'key')) {
    const pairs = xcoms.map(({ taskId, key = 'return_value', value }): [string, string] => [
      parameter === 'key' ? key : taskId,
      view.masked ? '' : value,
    ]);
    return mocks(pairs, parameter === 'key' ? 'The key of an XCom.' : 'A task that pushed an XCom.');
  }
  if (index > 0) return [];
  if (/\.(start|end|first|last|nth)_of$/.test(callee)) return unitEntries(callee, templateScope);
  if (callee.endsWith('_partition'))
    return mocks(
      Object.keys(partitions).map((table) => [table, '']),
      'A Hive table.',
    );
  return callee.endsWith('.get') ? keysAt(callee.slice(0, -4)) : [];
}

function keywordEntries(code: string, templateScope: TemplateScope): Entry[] {
  const call = /[(,]\s*$/.test(code) ? openCall(code) : undefined;
  const callable = call && callableAt(call, templateScope);
  return (callable?.parameters ?? [])
    .filter((parameter) => parameter.includes('='))
    .map((parameter) => ({
      name: parameter.replace(/=.*/, '='),
      kind: 'keyword',
      detail: parameter,
      doc: `An argument of ${callable!.name}.`,
    }));
}

function completeCode(code: string, isStatement: boolean, templateScope: TemplateScope): Completion[] {
  const { openQuote } = blankStrings(code);
  const typed = openQuote === undefined ? /[\p{L}\p{N}_]*$/u.exec(code)![0] : code.slice(openQuote + 1);
  const lead = code.slice(0, code.length - typed.length);
  const offer = (entries: Entry[]) =>
    entries.map((entry) => ({ ...entry, insert: entry.name, replaces: typed.length }));
  if (openQuote !== undefined) return offer(stringEntries(lead.slice(0, -1), templateScope));
  if (/^\d/.test(typed) || /(^|\W)\d+\.$/.test(lead)) return [];
  if (isStatement && /^[-+]?\s*$/.test(lead))
    return offer(TAG_NAMES.map((name) => ({ name, kind: 'keyword', detail: '', doc: 'A Jinja tag.' })));
  if (/\|\s*$|^[-+]?\s*filter\s+$/.test(lead)) return offer(filtersOrTests('filter'));
  if (/\bis\s+(not\s+)?$/.test(lead)) return offer(filtersOrTests('test'));
  if (lead.endsWith('.')) {
    const owner = templateScope.evaluate(trailingOperand(lead.slice(0, -1)));
    if (owner === undefined) return [];
    const keys = keysOf(owner, templateScope.simulation).map((entry) => ({
      ...entry,
      insert: accessTo(owner, entry.name),
      replaces: typed.length + 1,
    }));
    return [...keys, ...offer(membersOf(owner, templateScope.simulation))];
  }
  // After a whole operand comes an operator, and after `for` or `set` a new name.
  const endsInOperand =
    /[\p{L}\p{N}_)\]}'"]\s*$/u.test(lead) &&
    !/\b(if|elif|else|and|or|not|in|do|print|call|include|extends|import|from)\s+$/.test(lead);
  return endsInOperand ? [] : offer([...keywordEntries(lead, templateScope), ...namesInScope(templateScope)]);
}

function inOpenTag<T>(
  scenario: FullScenario,
  clockAndSeed: ClockAndSeed,
  caret: Caret,
  use: (code: string, isStatement: boolean, templateScope: TemplateScope) => T,
): T | undefined {
  const before = templateAt(scenario, caret)?.before ?? '';
  const tag = openTag(before, withDefaults(scenario.jinjaOptions));
  return tag && withScopeAfter(before, scenario, clockAndSeed, (scope) => use(tag.body, tag.kind === 'block', scope));
}

export const complete = (scenario: FullScenario, clockAndSeed: ClockAndSeed, caret: Caret): Completion[] =>
  inOpenTag(scenario, clockAndSeed, caret, completeCode) ?? [];

/** The call that the caret is in, and which of its parameters is being typed. */
export function signatureAt(
  scenario: FullScenario,
  clockAndSeed: ClockAndSeed,
  caret: Caret,
): (Callable & { active: number }) | undefined {
  return inOpenTag(scenario, clockAndSeed, caret, (code, _, templateScope) => {
    const call = openCall(code);
    const callable = call && callableAt(call, templateScope);
    return callable && { ...callable, active: parameterIndex(call, callable) };
  });
}

/** The text that puts an expression at the caret: in braces unless it is in a tag. Undefined where no template can stand. */
export function insertionAt(
  scenario: FullScenario,
  _clockAndSeed: ClockAndSeed,
  caret: Caret,
  expression: string,
): string | undefined {
  const options = withDefaults(scenario.jinjaOptions);
  const isInTag = !!openTag(templateAt(scenario, caret)?.before ?? '', options);
  const tag = `${options.variable_start_string} ${expression} ${options.variable_end_string}`;
  return spellAt(scenario, caret, isInTag ? expression : tag);
}
