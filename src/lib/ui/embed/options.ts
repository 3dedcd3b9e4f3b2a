import type { FullScenario } from '../../scenario/scenario';

export const CONTROLS = [
  'version',
  'compare',
  'date',
  'schedule',
  'timezone',
  'timeline',
  'mocks',
  'tools',
  'hints',
] as const;
export type Control = (typeof CONTROLS)[number];

export const THEMES = ['auto', 'light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

/** How an embed shows its scenario. They go in the address's query, since the fragment is the scenario's. */
export interface EmbedOptions {
  theme: Theme;
  isReadOnly: boolean;
  controls: readonly Control[];
}

export const defaultControls = (isReadOnly: boolean): Control[] => (isReadOnly ? [] : ['version', 'date', 'mocks']);

/** An embed that offers Compare and no choice of version is there to compare, so it opens on that. */
export function asOpened(scenario: FullScenario, { controls }: EmbedOptions): FullScenario {
  if (!controls.includes('compare') || controls.includes('version')) return scenario;
  return { ...scenario, view: { compare: 'start', ...scenario.view } };
}

/** An option that cannot be read keeps its default, and `problems` says why. */
export function readOptions(query: URLSearchParams): EmbedOptions & { problems: string[] } {
  const problems: string[] = [];
  const given = new Map([...query].map(([name, value]) => [name.toLowerCase(), value.toLowerCase()]));
  function choices<Choice extends string>(name: string, known: readonly Choice[]): Choice[] | undefined {
    const words = given.get(name)?.match(/[^\s,]+/g) ?? [];
    const unknown = words.find((word) => !known.includes(word as Choice));
    if (unknown) problems.push(`"${unknown.slice(0, 40)}" is not a value of ${name}. Use ${known.join(', ')}.`);
    return given.has(name) && !unknown ? (words as Choice[]) : undefined;
  }

  const [flag = ''] = choices('readonly', ['true', 'false', '1', '0', 'readonly']) ?? [];
  const isReadOnly = given.has('readonly') && flag !== 'false' && flag !== '0';
  const listed = choices('controls', [...CONTROLS, 'all', 'none']);
  return {
    theme: choices('theme', THEMES)?.[0] ?? 'auto',
    isReadOnly,
    controls: listed
      ? CONTROLS.filter((control) => listed.includes(control) || listed.includes('all'))
      : defaultControls(isReadOnly),
    problems,
  };
}

/** The options that differ from their defaults, as query parameters or attributes. */
export function writeOptions({ theme, isReadOnly, controls }: EmbedOptions): [string, string][] {
  const listed = CONTROLS.filter((control) => controls.includes(control)).join();
  const written: [string, string][] = [];
  if (theme !== 'auto') written.push(['theme', theme]);
  if (isReadOnly) written.push(['readonly', '']);
  if (listed !== defaultControls(isReadOnly).join()) written.push(['controls', listed || 'none']);
  return written;
}
