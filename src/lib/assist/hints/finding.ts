import { textIn, withTextIn } from '../../airflow/documents';
import { spellingIn, typedOffset } from '../../airflow/place';
import { DECIDED_BY_FILE } from '../../airflow/inputs';
import type { Source } from '../../jinja/template';
import type { Span } from '../../python/errors';
import type { Patch } from '../../scenario/patch';
import { hasDagFile, type FullScenario, type Json } from '../../scenario/scenario';
import type { Site } from '../tree';

export interface Stretch extends Span {
  tree: { source: Source };
}

export interface Edit {
  at: Stretch;
  text: string;
}

export interface Repair {
  label: string;
  edits?: Edit[];
  changes?: Patch;
}

/** A sentence of a hint, with the repair that it describes. */
export type Advice = [sentence: string, repair?: Repair | false];

/** Tells the playground more about the user's Airflow, where a fix would change the user's work. */
export interface Setup {
  /** Code stands between backticks. */
  label: string;
  changes: Patch;
  /** Where the user is to type a value next: in a file, in a box of mocks, or in the last XCom. */
  caret?: ({ file: string } | { field: 'params' | 'conf' | 'xcoms' }) & { offset: number };
}

/** What a check reports. Code in the message stands between backticks. */
export interface Finding {
  kind: string;
  level: 'mistake' | 'note';
  message: string;
  at?: Stretch;
  repair?: Repair;
  setup?: Setup;
}

const finding =
  (level: Finding['level']) =>
  (kind: string, at: Stretch | undefined, message: string, repair?: Repair | false | ''): Finding => ({
    kind,
    level,
    message,
    at,
    repair: repair || undefined,
  });
export const [mistake, note] = [finding('mistake'), finding('note')];

export const within = ({ tree }: Pick<Stretch, 'tree'>, start: number, end: number): Stretch => ({ tree, start, end });

export const replace = (at: Stretch, text: string, label = `Use ${text}`): Repair => ({
  label: label.length > 50 ? 'Rewrite it' : label,
  edits: [{ at, text }],
});

/** Replaces an expression, in brackets where its surroundings would otherwise bind more tightly. */
export function substitute(site: Site, expression: string, label = `Use ${expression}`): Repair {
  const parent = site.parent?.node;
  const isOperand = parent && /^(Attribute|LookupVal|BinOp|Concat|Neg|Filter|Is)$/.test(parent.typename);
  const isPiped = parent?.typename === 'Filter' && parent.target === site.node && !/ (or|[-+~]|==) /.test(expression);
  return replace(
    site,
    isOperand && !isPiped && / (\||or|[-+~]|==) /.test(expression) ? `(${expression})` : expression,
    label,
  );
}

/** An expression's text, ready to take a filter. */
export const pipeable = ({ node, text }: Site) =>
  /^(Symbol|Literal|Attribute|LookupVal|FunCall|Filter|Array|Dict)$/.test(node.typename) ? text : `(${text})`;

function edited(text: string, edits: Edit[]): string {
  let [result, rest, position] = ['', text, 0];
  for (const { at, text: inserted } of edits.toSorted((a, b) => a.at.start - b.at.start)) {
    if (at.start < position) continue;
    result += rest.slice(0, typedOffset(rest, at.start - position)) + inserted;
    [rest, position] = [rest.slice(typedOffset(rest, at.end - position)), at.end];
  }
  return result + rest;
}

function replaceStrings(field: Json, from: string, to: string): Json {
  if (typeof field !== 'object' || !field) return field === from ? to : field;
  if (Array.isArray(field)) return field.map((item) => replaceStrings(item, from, to));
  return Object.fromEntries(Object.entries(field).map(([key, item]) => [key, replaceStrings(item, from, to)]));
}

function withFilesOnly(scenario: FullScenario, paths: (string | null)[]): FullScenario {
  const kept = paths.filter((path): path is string => path !== null && Object.hasOwn(scenario.files, path));
  return { ...scenario, files: Object.fromEntries(kept.map((path) => [path, scenario.files[path]])) };
}

/** The fields that a repair changes; undefined if a string of a list or dict is spelled in a way that cannot be found. */
export function changesFor({ edits = [], changes }: Repair, whole: FullScenario): Patch | undefined {
  const result: Patch = { ...changes };
  if (hasDagFile(whole) && Object.keys(result).some((field) => Object.hasOwn(DECIDED_BY_FILE, field))) return undefined;
  // From the end, so that each edit leaves the places of those before it as they were.
  const traced = edits.flatMap(({ at, text }) => (at.tree.source.locate ? { ...at.tree.source.locate(at), text } : []));
  const scenario = withFilesOnly(
    whole,
    traced.map(({ file }) => file),
  );
  let last: (typeof traced)[0] | undefined;
  for (const edit of traced.sort((a, b) => b.start - a.start)) {
    const [spelled, current] = [edit.spell?.(edit.text), { ...scenario, ...result }];
    if (spelled === undefined) return undefined;
    if (last?.file === edit.file && (edit.end > last.start || edit.start === last.start)) continue;
    const old = textIn(edit.file, current)!;
    Object.assign(result, withTextIn(edit.file, old.slice(0, edit.start) + spelled + old.slice(edit.end), current));
    last = edit;
  }
  for (const source of new Set(edits.map(({ at }) => at.tree.source).filter(({ locate }) => !locate))) {
    const { files, template, templateJson } = { ...scenario, ...result };
    const text = edited(
      source.text,
      edits.filter(({ at }) => at.tree.source === source),
    );
    if (source.name !== null) result.files = { ...files, [source.name]: text };
    else if (templateJson === null) result.template = replaceStrings(template, source.text, text);
    else {
      const spelling = spellingIn(templateJson, source.text);
      if (!spelling) return undefined;
      result.templateJson = templateJson.split(spelling).join(JSON.stringify(text));
    }
  }
  return result;
}
