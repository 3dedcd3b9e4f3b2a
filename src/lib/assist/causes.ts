import type { Outcome } from '../airflow/outcome';
import { isByTime } from '../airflow/run/plan';
import { utcText } from '../airflow/run/summary';
import type { Run } from '../airflow/run/timetable';
import { contextName } from '../airflow/task/context';
import { BEFORE_2, isIn, RELEASES } from '../airflow/versions/releases';
import type { FullScenario } from '../scenario/scenario';
import type { Hint } from './hints';
import { hasLength } from './runs';
import { shorten } from './wording';

// A cause is stated only once it is checked: mostly by taking it away, and rendering again.

/** One version's render. */
export interface Side {
  scenario: FullScenario;
  outcome: Outcome;
  hasUnknowns: boolean;
  run?: Run;
  runId?: string;
  /** What each `{{ }}` first printed, by its text. */
  printed: Map<string, { text: string; type: string }>;
  hints: Hint[];
}

type Renderer = (scenario: FullScenario) => Side;

/** A side, and the same with one suspected cause of a difference taken away. */
interface Trial {
  side: Side;
  without: Side;
}

const list = (sides: Side[]) => new Intl.ListFormat('en-US').format(sides.map(({ scenario }) => scenario.airflow));
const textOf = ({ printed }: Side, tag: string) => printed.get(tag)?.text;
const resultOf = ({ outcome }: Side) => JSON.stringify({ ...outcome, place: undefined });
const isOldest = ({ scenario }: Side) => isIn(BEFORE_2, scenario.airflow);

function explainTimetables(sides: Side[], render: Renderer): { reason: string; trial: Trial } | undefined {
  const waiting = sides.filter(({ run }) => run && hasLength(run));
  const prompt = sides.filter(({ run }) => run?.interval && !hasLength(run));
  if (waiting.length === 0 || prompt.length === 0) return undefined;
  const [side] = prompt;
  const run = waiting[0].run!;
  const without = render({ ...side.scenario, timetable: 'interval', logicalDate: utcText(run.logicalDate!) });
  if (!without.run || !hasLength(without.run) || resultOf(without) === resultOf(side)) return undefined;
  const trial = { side, without };
  if (!isByTime(run.type))
    return {
      trial,
      reason: `On ${list(waiting)} a manual run covers the last whole interval. On ${list(prompt)} its interval is empty.`,
    };
  const effect =
    run.logicalDate === side.run!.logicalDate
      ? 'So with the same logical date, the task starts one interval sooner there.'
      : 'So for a task that starts at the same time, `ds` and the other dates move forward by one interval.';
  const reason = `On ${list(waiting)} a run starts when its interval ends, and is dated by the interval's start. On ${list(prompt)} it is dated by the time that it starts, and its interval is empty. ${effect}`;
  return { trial, reason };
}

function explainConf(sides: Side[], render: Renderer): string[] {
  const side = sides.find(({ scenario }) => !RELEASES[scenario.airflow].confOverridesParams);
  if (!side || !/\w/.test(side.scenario.conf)) return [];
  const settings = { 'core.dag_run_conf_overrides_params': 'True', ...side.scenario.settings };
  return resultOf(render({ ...side.scenario, settings })) === resultOf(side)
    ? []
    : [`On ${list([side])} the run's conf does not override params, as it does by default since Airflow 2.`];
}

function explainNative(sides: Side[], render: Renderer): string[] {
  const side = sides.find(({ scenario }) => scenario.native);
  const lacking = sides.filter(({ scenario }) => !RELEASES[scenario.airflow].hasNative);
  const matters =
    side && lacking.length > 0 && resultOf(render({ ...side.scenario, native: false })) !== resultOf(side);
  return matters ? [`Airflow ${list(lacking)} has no native rendering, so it gives a string.`] : [];
}

/** Why one tag prints different texts on these sides, which all reach it. */
function causeOf(tag: string, sides: Side[]): string | undefined {
  const code = tag.replace(/^\W+|[^\w)\]]+$/g, '');
  const texts = sides.map((side) => textOf(side, tag)!);
  const allAre = (test: (text: string, side: Side) => boolean) =>
    sides.every((side, index) => test(texts[index], side));
  const spaced = (text: string) => text.replace(/(?<=\d)T(?=\d)/g, ' ');
  if (allAre((text, side) => (isOldest(side) ? spaced(text) : text) === spaced(texts[0])))
    return "1.10's pendulum prints a date with a `T`, and later ones with a space.";
  const versions = contextName(code)?.versions;
  if (versions && sides.some(({ scenario }) => !versions.includes(scenario.airflow)))
    return `Only ${versions.join(' and ')} ${versions.length > 1 ? 'have' : 'has'} \`${code}\`.`;
  if (allAre((text, { runId }) => text === runId)) return 'They give this run different ids.';
  if (
    code.endsWith('.day_of_week') &&
    allAre((text, side) => Number(text) === (Number(texts.at(-1)) + Number(isOldest(side))) % 7)
  )
    return "1.10's pendulum counts weekdays from Sunday, and later ones from Monday.";
  const types = sides.map(({ printed }) => printed.get(tag)!.type);
  if (new Set(types).size === 1 || /date/i.test(types[0])) return undefined;
  return `Its class is ${grouped(sides, types, (type) => `\`${type}\``)}.`;
}

/** Each distinct value, with the versions that have it. */
function grouped(sides: Side[], values: string[], write: (value: string) => string): string {
  const having = (value: string) => sides.filter((_, index) => values[index] === value);
  return Array.from(new Set(values), (value) => `${write(value)} on ${list(having(value))}`).join('; ');
}

function explainValues(sides: Side[], timetables?: Trial): string[] {
  const isMasked = sides[0].scenario.view.masked;
  const quote = (text: string) => (text ? `\`${shorten(text, 50)}\`` : 'nothing');
  return [...new Set(sides.flatMap(({ printed }) => [...printed.keys()]))].flatMap((tag) => {
    const having = sides.filter(({ printed }) => printed.has(tag));
    const texts = having.map((side) => textOf(side, tag)!);
    if (new Set(texts).size < 2) return [];
    // What the timetables explain needs no second cause.
    const compared = having.map((side) =>
      side === timetables?.side && timetables.without.printed.has(tag) ? timetables.without : side,
    );
    const isExplained = new Set(compared.map((side) => textOf(side, tag))).size === 1;
    const cause = isExplained ? undefined : causeOf(tag, compared);
    const values = grouped(having, texts, (text) => (isMasked ? 'one value' : quote(text)));
    return `\`${shorten(tag, 60)}\` is ${values}. ${cause ?? ''}`.trim();
  });
}

/** The mistakes that only some versions have. */
function explainMistakes(sides: Side[]): string[] {
  const mistakes = sides.map(({ hints }) =>
    hints.filter(({ level }) => level === 'mistake').map(({ message }) => message),
  );
  // A version that never gets to the templates says nothing about their mistakes.
  const rendering = sides.filter(({ run }) => run);
  return [...new Set(mistakes.flat())].flatMap((message) => {
    const having = sides.filter((_, index) => mistakes[index].includes(message));
    const isShared = rendering.length > 0 && rendering.every((side) => having.includes(side));
    return isShared || having.length === sides.length ? [] : `On ${list(having)}: ${message}`;
  });
}

/** Why the versions differ, in sentences. Code stands between backticks. */
export function explainDifferences(sides: Side[], render: Renderer): string[] {
  const timetables = explainTimetables(sides, render);
  return [
    ...(timetables ? [timetables.reason] : []),
    ...explainNative(sides, render),
    ...explainConf(sides, render),
    ...explainMistakes(sides),
    ...explainValues(sides, timetables?.trial),
  ];
}
