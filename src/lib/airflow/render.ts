import { exceeded, LIMITS, wholeBudget } from '../python/budget';
import { Failure, NotSimulated } from '../python/errors';
import { onDemand } from '../python/on-demand';
import { withRuntime, type Runtime } from '../python/runtime';
import { isoInstant, type Micros } from '../python/time/calendar';
import type { FullScenario } from '../scenario/scenario';
import { noReads, type Reads } from '../scenario/reads';
import type { TaskRender } from './definition';
import { renderField } from './task/field';
import { readInputs } from './inputs';
import { describeFailure, describeValue, type Outcome } from './outcome';
import { Simulation } from './task/simulation';
import { PROFILES } from './versions';
import type { Profile } from './versions/profile';
import type { Observer } from '../jinja/observer';

/** The time and seed to use where the scenario pins none. */
export interface ClockAndSeed {
  now: Micros;
  seed: number;
}

export const currentClockAndSeed = (): ClockAndSeed => ({
  now: BigInt(Date.now()) * 1000n,
  seed: Math.floor(Math.random() * 2 ** 31),
});

export interface Render extends TaskRender {
  reads: Reads;
  /** Absent when the run could not be worked out. */
  simulation?: Simulation;
}

export const MAX_SOURCE_SIZE = 5_000_000;

function refuseWhatIsMissing(scenario: FullScenario, profile: Profile): void {
  const lacks = (what: string) => new NotSimulated(`${what}, which Airflow ${profile.name} does not have`);
  if (scenario.native && !profile.hasNative) throw lacks('native rendering');
  if (scenario.timetable && !profile.defaultTimetable) throw lacks('timetables');
  if (scenario.logicalDate === null && !profile.allowsNoLogicalDate) throw lacks('a run without a logical date');
  const sources = [
    scenario.template,
    scenario.templateJson,
    scenario.params,
    scenario.conf,
    ...Object.values(scenario.otherFields),
    ...Object.values(scenario.files),
  ];
  if (sources.some((text) => typeof text === 'string' && text.length > MAX_SOURCE_SIZE))
    throw exceeded(MAX_SOURCE_SIZE, 'characters in a template, file or JSON text');
}

export const isPlainTask = ({ operator, field, otherFields }: FullScenario) =>
  operator === 'BashOperator' && field === 'bash_command' && Object.keys(otherFields).length === 0;

const python = onDemand(() => import('./load'));
const operators = onDemand(() => import('./operators/picked'));

/** A DAG file decides these, so what was typed for them is not read. */
export const DECIDED_BY_FILE = {
  template: '',
  jinjaOptions: {},
  templateExt: [],
  templateJson: null,
  schedule: null,
  timezone: 'UTC',
  params: '{}',
  native: false,
  dagId: 'dag',
  taskId: 'task',
};

function simulate(scenario: FullScenario, profile: Profile, reads: Reads): Simulation {
  const typed = scenario.dagFile === null ? scenario : { ...scenario, ...DECIDED_BY_FILE };
  refuseWhatIsMissing(typed, profile);
  return new Simulation(scenario, profile, readInputs(typed, profile), reads);
}

function renderTask(simulation: Simulation, observer?: Observer): TaskRender {
  const { scenario } = simulation;
  if (scenario.python || scenario.dagFile !== null) python().runPython(simulation);
  if (scenario.dagFile === null && !isPlainTask(scenario)) operators().pickOperator(simulation);
  if (simulation.definition.render && observer?.standIn === undefined) return simulation.definition.render(observer);
  const value = renderField(simulation, observer);
  const [outcome, maskedValue] = describeValue(value, simulation.masker);
  return { outcome, value, maskedValue };
}

/** SplitMix64. Links pin the seed, so the sequence must never change. */
function seededRandom(seed: number): () => number {
  let state = BigInt(seed);
  return () => {
    let bits = (state = BigInt.asUintN(64, state + 0x9e3779b97f4a7c15n));
    bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
    bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
    return Number((bits ^ (bits >> 31n)) >> 11n) / 2 ** 53;
  };
}

type Ordering = <T>(items: T[]) => T[];

function renderOnce(
  scenario: FullScenario,
  clockAndSeed: ClockAndSeed,
  arbitraryOrder: Ordering,
  observer?: Observer,
): Render {
  const profile = PROFILES[scenario.airflow];
  const reads = noReads();
  let simulation: Simulation | undefined;
  let random: (() => number) | undefined;
  const runtime: Runtime = {
    python: profile.python,
    pendulum: profile.pendulum,
    classes: profile.objects().classes,
    budget: wholeBudget(),
    arbitraryOrder,
    now() {
      const now = simulation?.clock ?? clockAndSeed.now;
      reads.clock = isoInstant(now);
      return now;
    },
    random: () => (random ??= seededRandom((reads.seed = scenario.seed ?? clockAndSeed.seed)))(),
  };
  return withRuntime(runtime, () => {
    try {
      simulation = simulate(scenario, profile, reads);
      const { outcome, value, maskedValue, fields } = renderTask(simulation, observer);
      return { outcome, value, maskedValue, fields, reads, simulation };
    } catch (error) {
      // A long chain such as `a + b + …` nests without brackets, until JavaScript's own stack ends it.
      const failure =
        error instanceof Error && /call stack|too much recursion/.test(error.message)
          ? exceeded(LIMITS.depth, 'levels of nesting')
          : error;
      if (!(failure instanceof Failure)) throw error;
      return { outcome: describeFailure(failure, scenario), reads, simulation };
    }
  });
}

const OTHER_ORDERS: Ordering[] = [
  (items) => items.reverse(),
  (items) => [...items.slice(1), items[0]],
  (items) => [...items.slice(items.length >> 1), ...items.slice(0, items.length >> 1)],
];

/** Throws `InvalidInputs`, and must run under `whenLoaded`. */
export function renderScenario(scenario: FullScenario, clockAndSeed: ClockAndSeed, observer?: Observer): Render {
  let dependsOnOrder = false;
  const render = renderOnce(scenario, clockAndSeed, (items) => ((dependsOnOrder = true), items), observer);
  // Python orders a set differently in each process, so an outcome stands only if other orders give it too.
  if (!dependsOnOrder) return render;
  const others = OTHER_ORDERS.map((order) => renderOnce(scenario, clockAndSeed, order));
  const differs = (outcomeOf: (render: Render) => Outcome | undefined) =>
    others.some((other) => JSON.stringify(outcomeOf(other)) !== JSON.stringify(outcomeOf(render)));
  const outcome = { unsupported: 'the order of a set, which changes each time Python starts; sort it first' };
  const fields = render.fields?.map((field, index) =>
    differs((other) => other.fields?.[index]?.outcome) ? { ...field, outcome } : field,
  );
  return { ...render, fields, ...(differs((other) => other.outcome) && { outcome, value: undefined }) };
}
