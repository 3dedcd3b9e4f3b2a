import type { Reads } from './reads';
import { defaultScenario, type FullScenario } from './scenario';
import { withholdSecrets, type Withholding } from './secrets';

const WORDS = /[\p{L}\p{N}_]+/gu;

/** All that may name a mock: the task's fields, its files and its Python. */
export function codeOf({ template, templateJson, otherFields, files, python, dagFile }: FullScenario): string {
  const field = templateJson ?? (typeof template === 'string' ? template : JSON.stringify(template));
  return [field, python, dagFile, ...Object.values(otherFields), ...Object.values(files)].join('\n');
}

export const wordsOf = (text: string) => new Set(text.match(WORDS));

/** Whether a name is spelt out, as in a branch that this run did not take. */
function namedIn(text: string): (name: string) => boolean {
  const words = wordsOf(text);
  // Thousands of mocks must not each search the whole text.
  let searches = 1e8 / text.length;
  return (name) =>
    words.has(name) ||
    (name !== '' && [...wordsOf(name)].every((word) => words.has(word)) && (searches-- < 0 || text.includes(name)));
}

/** The scenario as a link carries it: the clock and seed pinned if they were read, no unused mocks, and no secrets. */
export function shareable(scenario: FullScenario, reads: Reads, included?: readonly string[]): Withholding {
  const isNamed = namedIn(codeOf(scenario));
  const mocks = (areUsed: boolean) => {
    const pick = <T>(record: Record<string, T>, read: Set<string>, spelling = (name: string) => name) =>
      Object.fromEntries(
        Object.entries(record).filter(([name]) => (read.has(name) || isNamed(spelling(name))) === areUsed),
      );
    return {
      variables: pick(scenario.variables, reads.variables),
      connections: pick(scenario.connections, reads.connections),
      xcoms: scenario.xcoms.filter(({ taskId }, index) => (reads.xcoms.has(index) || isNamed(taskId)) === areUsed),
      partitions: pick(scenario.partitions, reads.partitions, (table) => table.split('.').at(-1)!),
    };
  };
  const pins = { clock: scenario.clock ?? reads.clock ?? null, seed: scenario.seed ?? reads.seed ?? null };
  const leftOut = { ...defaultScenario(), imported: scenario.imported, ...mocks(false) };
  const { scenario: withheld, labels } = withholdSecrets({ ...scenario, ...pins, ...mocks(true) }, included, leftOut);
  return { scenario: { ...withheld, imported: {} }, labels };
}
