import { CONTEXT_NAMES } from '../airflow/task/context';
import { InvalidInputs } from '../airflow/inputs';
import type { Outcome } from '../airflow/outcome';
import { inspectRender, type Render, type ClockAndSeed } from '../airflow/render';
import { isByTime } from '../airflow/run/plan';
import { utcText } from '../airflow/run/summary';
import type { Run } from '../airflow/run/timetable';
import { runStartingFrom } from '../airflow/run/walk';
import { RELEASES } from '../airflow/versions/releases';
import { str } from '../python/repr';
import type { Micros } from '../python/time/calendar';
import { AIRFLOW_VERSIONS, type AirflowVersion, type FullScenario } from '../scenario/scenario';
import { markChanges, type Part } from './changes';
import { findHints } from './hints';
import { hasLength, withPlan } from './runs';
import { attempt } from '../python/errors';
import { failureText, shorten, shownText } from './wording';

export interface Column {
  airflow: AirflowVersion;
  logicalDate: string | null;
  startsAt: string | null;
  type?: string;
  /** The output, with what differs from another version marked. */
  parts: Part[];
  failure?: string;
}

export interface Comparison {
  columns: Column[];
  isSame: boolean;
  /** Why they differ. Code stands between backticks. */
  reasons: string[];
}

interface Side {
  scenario: FullScenario;
  outcome: Outcome;
  run?: Run;
  /** What each `{{ }}` first printed, by its text. */
  printed: Map<string, string>;
}

const MAX_TEXT = 50_000;

/** The same DAG in another version, at the same logical date or at the run that starts at `startsAt`. */
function translate(
  scenario: FullScenario,
  airflow: AirflowVersion,
  clockAndSeed: ClockAndSeed,
  startsAt?: Micros,
): FullScenario {
  const { hasNative, defaultTimetable } = RELEASES[airflow];
  const other = {
    ...scenario,
    airflow,
    native: scenario.native && hasNative,
    timetable: defaultTimetable && scenario.timetable,
  };
  if (startsAt === undefined || airflow === scenario.airflow) return other;
  if (scenario.logicalDate === null) return { ...other, logicalDate: utcText(startsAt), runType: 'manual' };
  const logicalDate = withPlan(other, clockAndSeed, (plan) =>
    isByTime(plan.run.type) ? runStartingFrom(plan, startsAt)?.interval[0] : undefined,
  );
  return logicalDate === undefined ? other : { ...other, logicalDate: utcText(logicalDate) };
}

function renderSide(base: FullScenario, airflow: AirflowVersion, clockAndSeed: ClockAndSeed, startsAt?: Micros): Side {
  const printed = new Map<string, string>();
  try {
    const scenario = translate(base, airflow, clockAndSeed, startsAt);
    const side = ({ outcome, simulation }: Render): Side => ({
      scenario,
      outcome,
      run: simulation?.plan.undated ? undefined : simulation?.run,
      printed,
    });
    return inspectRender(scenario, clockAndSeed, side, {
      writing(value, node, { template }) {
        const tag = node.typename === 'Output' && printed.size < 200 && template.normalized.slice(node.start, node.end);
        if (tag && !printed.has(tag)) printed.set(tag, attempt(() => str(value)) ?? '');
      },
    });
  } catch (error) {
    // A cron or a zone may be one that only some versions read.
    if (!(error instanceof InvalidInputs)) throw error;
    return { scenario: { ...base, airflow }, outcome: { unsupported: error.problems[0].message }, printed };
  }
}

const list = (sides: Side[]) => new Intl.ListFormat('en-US').format(sides.map(({ scenario }) => scenario.airflow));
const hasInterval = ({ run }: Side) => !!run && hasLength(run);

function explainRuns(sides: Side[]): string[] {
  const [waiting, prompt] = [
    sides.filter(hasInterval),
    sides.filter((side) => side.run?.interval && !hasInterval(side)),
  ];
  if (waiting.length === 0 || prompt.length === 0) return [];
  const [first, second] = [waiting[0].run!, prompt[0].run!];
  if (first.type === 'manual')
    return [
      `On ${list(waiting)} a manual run covers the last whole interval. On ${list(prompt)} its interval is empty.`,
    ];
  const effect =
    first.logicalDate === second.logicalDate
      ? 'So with the same logical date, the task starts one interval sooner there.'
      : 'So for a task that starts at the same time, `ds` and the other dates move forward by one interval.';
  return [
    `On ${list(waiting)} a run starts when its interval ends, and is dated by the interval's start. On ${list(prompt)} it is dated by the time that it starts, and its interval is empty. ${effect}`,
  ];
}

function causeOf(tag: string, texts: string[], sides: Side[]): string | undefined {
  if (new Set(texts.map((text) => text.replace(/(?<=\d)T(?=\d)/g, ' '))).size === 1)
    return "1.10's pendulum prints a date with a `T`, and later ones with a space.";
  const names: string[] = tag.match(/(?<![.\w'"])\w+/g) ?? [];
  const partial = CONTEXT_NAMES.find(
    ({ name, versions }) =>
      names.includes(name) &&
      sides.some(({ scenario, printed }) => printed.has(tag) && !versions.includes(scenario.airflow)),
  );
  if (partial)
    return `Only ${partial.versions.join(' and ')} ${partial.versions.length > 1 ? 'have' : 'has'} \`${partial.name}\`.`;
  if (/\brun_id\b/.test(tag))
    return 'Airflow 3 names a manual or backfill run after the time that it starts, and earlier versions after its logical date.';
  if (/xcom_pull/.test(tag))
    return 'For several tasks, 1.10 gives a tuple, 2.10 a lazy sequence without the missing ones, and 3.1 a list. Only 3.1 needs `task_ids`.';
  if (/\bdag_run\.conf\b/.test(tag) && texts[0] === 'None')
    return 'On 1.10 a run without a configuration has None for it.';
  if (/\bparams\b/.test(tag) && !/^\s*(\{\s*\})?\s*$/.test(sides[0].scenario.conf))
    return "The run's conf overrides params by default only since Airflow 2.";
  if (/day_of_week|\.(next|previous|format|\w+_of)\(/.test(tag) && texts[0] !== texts[1])
    return "1.10's pendulum counts weekdays from Sunday, and its `format` takes `%` codes.";
  return undefined;
}

function explainValues(sides: Side[]): string[] {
  return [...new Set(sides.flatMap(({ printed }) => [...printed.keys()]))].flatMap((tag) => {
    const having = sides.filter(({ printed }) => printed.has(tag));
    const texts = having.map(({ printed }) => printed.get(tag)!);
    if (new Set(texts).size < 2) return [];
    const quote = (text: string) =>
      sides[0].scenario.view.masked ? 'one value' : text ? `\`${shorten(text, 50)}\`` : 'nothing';
    const values = [...new Set(texts)].map(
      (text) => `${quote(text)} on ${list(having.filter((_, index) => texts[index] === text))}`,
    );
    return `\`${shorten(tag, 60)}\` is ${values.join('; ')}. ${causeOf(tag, texts, sides) ?? ''}`.trim();
  });
}

/** The mistakes that only some versions have. */
function explainMistakes(sides: Side[], clockAndSeed: ClockAndSeed): string[] {
  const mistakes = sides.map(({ scenario, run }) =>
    (run ? findHints(scenario, clockAndSeed) : [])
      .filter(({ level }) => level === 'mistake')
      .map(({ message }) => message),
  );
  return [...new Set(mistakes.flat())].flatMap((message) => {
    const having = sides.filter((_, index) => mistakes[index].includes(message));
    return having.length < sides.length ? `On ${list(having)}: ${message}` : [];
  });
}

export function compareVersions(scenario: FullScenario, clockAndSeed: ClockAndSeed): Comparison {
  const startsAt =
    scenario.view.compare === 'date' ? undefined : withPlan(scenario, clockAndSeed, ({ run }) => run.startsAt);
  const sides = AIRFLOW_VERSIONS.map((airflow) => renderSide(scenario, airflow, clockAndSeed, startsAt));
  const wholeTexts = sides.map(({ outcome }) => shownText(outcome, scenario));
  const texts = wholeTexts.map((text) => text && shorten(text, MAX_TEXT));
  const columns = sides.map(({ scenario: { airflow }, outcome, run }, index): Column => {
    const text = texts[index];
    return {
      airflow,
      logicalDate: run && run.logicalDate !== null ? utcText(run.logicalDate) : null,
      startsAt: run ? utcText(run.startsAt) : null,
      type: 'type' in outcome ? outcome.type : undefined,
      parts: text === undefined ? [] : markChanges(text, texts),
      failure: failureText(outcome)?.slice(0, 1000),
    };
  });
  const isSame =
    new Set(columns.map(({ type, failure }, index) => JSON.stringify([type, failure, wholeTexts[index]]))).size === 1;
  const native = scenario.native ? ['Airflow 1.10 has no native rendering, so it gives a string.'] : [];
  return {
    columns,
    isSame,
    reasons: isSame
      ? []
      : [...explainRuns(sides), ...native, ...explainMistakes(sides, clockAndSeed), ...explainValues(sides)].slice(
          0,
          20,
        ),
  };
}
