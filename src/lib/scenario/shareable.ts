import type { Reads } from './reads';
import { defaultScenario, hasDagFile, type FullScenario, type MockField } from './scenario';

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

/** A DAG file decides these, and the page does not show what was typed for them. */
const HIDDEN_BY_DAG_FILE = [
  'template',
  'templateJson',
  'otherFields',
  'operator',
  'params',
  'schedule',
  'timezone',
  'native',
  'jinjaOptions',
  'templateExt',
] as const;

/** The scenario without what the sender cannot see. Of a folder, that is the files which the task did not read. */
export function visiblePart(scenario: FullScenario, reads: Reads): FullScenario {
  const { dagPath, templateJson, files } = scenario;
  if (!hasDagFile(scenario)) return templateJson === null ? scenario : { ...scenario, template: '' };
  const defaults = defaultScenario();
  const visible = { ...scenario, ...Object.fromEntries(HIDDEN_BY_DAG_FILE.map((field) => [field, defaults[field]])) };
  if (dagPath === null) return visible;
  const read = Object.entries(files).filter(([path]) => path === dagPath || reads.files.has(path));
  return { ...visible, files: Object.fromEntries(read) };
}

/** The params and the conf are each one text, which leaves whole. */
export type Mocks = Pick<FullScenario, Exclude<MockField, 'params' | 'conf'>>;

/** The mocks that the render read or that its code names, and the rest. `meant` are names that count as named. */
export function splitMocks(
  scenario: FullScenario,
  reads: Reads,
  meant: ReadonlySet<string>,
): Record<'used' | 'unused', Mocks> {
  const code = codeOf(scenario);
  const isInCode = namedIn(code);
  const isNamed = (name: string) => meant.has(name) || isInCode(name);
  // Their number and order count too, so the events stay together.
  const needsEvents = reads.assetEvents.size > 0 || code.includes('_events');
  const mocks = (areUsed: boolean) => {
    const pick = <T>(record: Record<string, T>, read: Set<string>, spelling = (name: string) => name) =>
      Object.fromEntries(
        Object.entries(record).filter(([name]) => (read.has(name) || isNamed(spelling(name))) === areUsed),
      );
    return {
      variables: pick(scenario.variables, reads.variables),
      connections: pick(scenario.connections, reads.connections),
      environment: pick(scenario.environment, reads.environment),
      xcoms: scenario.xcoms.filter(({ taskId }, index) => (reads.xcoms.has(index) || isNamed(taskId)) === areUsed),
      assetEvents: needsEvents === areUsed ? scenario.assetEvents : [],
      partitions: pick(scenario.partitions, reads.partitions, (table) => table.slice(table.lastIndexOf('.') + 1)),
    };
  };
  return { used: mocks(true), unused: mocks(false) };
}
