import type { Reads } from './reads';
import type { FullScenario } from './scenario';
import { withholdSecrets, type Withholding } from './secrets';

export { noReads, type Reads } from './reads';

/** Whether the template or a file spells a name out, as in a branch that this run did not take. */
function namedIn({ template, templateJson, files }: FullScenario): (name: string) => boolean {
  const text = [
    templateJson ?? (typeof template === 'string' ? template : JSON.stringify(template)),
    ...Object.values(files),
  ].join('\n');
  const words = new Set(text.match(/[\p{L}\p{N}_]+/gu));
  return (name) => words.has(name) || (/[^\p{L}\p{N}_]/u.test(name) && text.includes(name));
}

/** The scenario as a link carries it: the clock and seed pinned if they were read, no unused mocks, and no secrets. */
export function shareable(scenario: FullScenario, reads: Reads, included?: readonly string[]): Withholding {
  const isNamed = namedIn(scenario);
  const used = <T>(mocks: Record<string, T>, read: Set<string>, spelling = (name: string) => name) =>
    Object.fromEntries(Object.entries(mocks).filter(([name]) => read.has(name) || isNamed(spelling(name))));
  const keepUsed = (from: FullScenario): FullScenario => ({
    ...from,
    clock: from.clock ?? reads.clock ?? null,
    seed: from.seed ?? reads.seed ?? null,
    variables: used(from.variables, reads.variables),
    connections: used(from.connections, reads.connections),
    xcoms: from.xcoms.filter(({ taskId }, index) => reads.xcoms.has(index) || isNamed(taskId)),
    partitions: used(from.partitions, reads.partitions, (table) => table.split('.').at(-1)!),
  });
  // An unused mock's secret may be repeated in the template, so values are withheld before the mocks are dropped.
  const { scenario: listed, labels } = withholdSecrets(keepUsed(scenario), included);
  return { scenario: { ...keepUsed(withholdSecrets(scenario, included).scenario), withheld: listed.withheld }, labels };
}
