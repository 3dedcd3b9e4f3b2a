import type { FullScenario } from '../../../scenario/scenario';
import { completeScenario } from '../../../scenario/schema';
import { fileChanges } from '../../worker/file-changes';
import { noNotes, type Work } from '../work';

/** A draft is stored in parts, so that a key typed in one file rewrites no other. `null` removes a part. */
export type Part = [key: string, text: string | null];

const FILE = 'file:';
const PATHS = 'paths';
const NOTES = 'notes';

function changedFiles(before: FullScenario['files'], after: FullScenario['files']): Part[] {
  if (before === after) return [];
  const { texts, paths } = fileChanges(before, after);
  const parts = Object.entries(texts).map(([path, text]): Part => [FILE + path, text]);
  if (!paths) return parts;
  const removed = Object.keys(before).filter((path) => !Object.hasOwn(after, path));
  return [...parts, ...removed.map((path): Part => [FILE + path, null]), [PATHS, JSON.stringify(paths)]];
}

/** The parts of `after` that differ from `before`, or all of them. Nothing is changed in place, so identity tells. */
export function partsOf(after: Work, before?: Work): Part[] {
  const { files, ...fields } = after.scenario;
  const earlier: Record<string, unknown> = { ...before?.scenario, [NOTES]: before?.notes };
  return [
    ...Object.entries({ ...fields, [NOTES]: after.notes })
      .filter(([key, value]) => value !== earlier[key])
      .map(([key, value]): Part => [key, JSON.stringify(value)]),
    ...changedFiles(before?.scenario.files ?? {}, files),
  ];
}

/** The work that parts make up. A later part takes the place of an earlier one with its key. */
export function workFrom(parts: Part[]): Work {
  const files = new Map<string, string>();
  const values = new Map<string, unknown>();
  for (const [key, text] of new Map(parts)) {
    if (text === null) continue;
    if (key.startsWith(FILE)) files.set(key.slice(FILE.length), text);
    else values.set(key, JSON.parse(text));
  }
  const { [PATHS]: listed = [], [NOTES]: notes, ...fields } = Object.fromEntries(values);
  const paths = [...new Set([...(listed as string[]), ...files.keys()])].filter((path) => files.has(path));
  return {
    scenario: completeScenario({ ...fields, files: Object.fromEntries(paths.map((path) => [path, files.get(path)])) }),
    notes: { ...noNotes(), ...(notes as object) },
  };
}
