import type { Observer } from '../jinja/observer';
import { withAssumptions } from '../python/assumptions';
import { resetBudget } from '../python/budget';
import { attempt } from '../python/errors';
import { withRuntime } from '../python/runtime';
import type { Reads } from '../scenario/reads';
import { hasDagFile, defaultScenario, type AirflowVersion, type FullScenario } from '../scenario/scenario';
import { currentClockAndSeed, Installation, SET_ORDERS, type ClockAndSeed, type MissingMock } from './installation';
import { loader } from './load/on-demand';
import type { Outline } from './load/outline';
import { asFailure, assuming, describeFailure, type Outcome } from './outcome';
import type { TaskDefinition } from './task/definition';
import { enterEnvironment } from './task/environment';
import { renderFields, type TaskRender } from './task/fields';
import { Simulation } from './task/simulation';
import { isPlainTask, typedTask } from './task/typed-task';
import { PROFILES } from './versions';

export { currentClockAndSeed, type ClockAndSeed };

// The stages in order: load a task, plan its run, render its fields. Every function here may throw `InvalidInputs`,
// and must run under `whenLoaded`.

export interface Render extends TaskRender {
  reads: Reads;
  missing?: MissingMock;
  /** Absent when the run could not be worked out. For Python that does not load, it has the typed task. */
  simulation?: Simulation;
  /** What a DAG file defines, if it loads. */
  outline?(): Outline;
}

/** What the load stage gives. */
export interface Loaded {
  define(): TaskDefinition;
  outline?(): Outline;
  /** The unknown code that a failure to load may rest on. */
  assumptions?: string[];
}

/** A task with its run planned, or the outcome of failing to get so far. */
type Prepared = Pick<Render, 'simulation' | 'outline'> & { assumptions: string[]; failure?: Outcome };

const install = (scenario: FullScenario, clockAndSeed: ClockAndSeed, setOrder?: number) =>
  new Installation(scenario, PROFILES[scenario.airflow], clockAndSeed, setOrder);

/** The failure of an action, if it fails. */
function failureOf(action: () => unknown, scenario: FullScenario): Outcome | undefined {
  try {
    action();
  } catch (error) {
    return describeFailure(asFailure(error), scenario);
  }
}

function plan(installation: Installation, { define, outline, assumptions: ofLoad = [] }: Loaded): Prepared {
  const { scenario } = installation;
  const begin = (definition: TaskDefinition) => (installation.simulation = new Simulation(installation, definition));
  const defined = withAssumptions(() => failureOf(() => begin(define()), scenario));
  const planned = withAssumptions(() => defined.result ?? failureOf(() => installation.simulation!.plan, scenario));
  if (!planned.result) return { simulation: installation.simulation, outline, assumptions: defined.assumptions };

  const failure = assuming(planned.result, [...ofLoad, ...defined.assumptions, ...planned.assumptions]);
  const typed = begin(typedTask(scenario, installation.inputs));
  return { simulation: attempt(() => typed.plan) && typed, outline, assumptions: [], failure };
}

/** Loads and plans. What was loaded is as it was again once `use` has returned. */
function prepare<T>(installation: Installation, use: (prepared: Prepared) => T): T {
  const { scenario } = installation;
  return withRuntime(installation, () => {
    const failure = failureOf(() => installation.inputs, scenario);
    if (failure) return use({ assumptions: [], failure });
    const withTask = (loaded: Loaded) => use(plan(installation, loaded));
    if (scenario.python || hasDagFile(scenario) || !isPlainTask(scenario))
      return loader().withLoadedTask(installation, withTask);
    return withTask({ define: () => typedTask(scenario, installation.inputs) });
  });
}

function renderPrepared(installation: Installation, prepared: Prepared, observer?: Observer): Render {
  const { simulation, outline, assumptions, failure } = prepared;
  let render: TaskRender | undefined;
  const { result, assumptions: ofFailure } = withAssumptions(
    () => failure ?? failureOf(() => (render = renderFields(simulation!, assumptions, observer)), simulation!.scenario),
  );
  const { reads, missing } = installation;
  // A spread with further properties takes longer than rendering a line.
  return Object.assign(render ?? { outcome: assuming(result!, ofFailure) }, { reads, missing, simulation, outline });
}

/** Python orders a set differently in each process, so an outcome stands only if other orders give it too. */
function inEverySetOrder(render: Render, scenario: FullScenario, clockAndSeed: ClockAndSeed): Render {
  // `template_fields` may itself come from a set, so fields are matched by name and not by place.
  const { field: chosen } = render.simulation?.scenario ?? scenario;
  const others = [...SET_ORDERS.keys()].slice(1).map((order) => {
    const installation = install({ ...scenario, field: chosen }, clockAndSeed, order);
    return prepare(installation, (prepared) => renderPrepared(installation, prepared));
  });
  const differs = (outcomeOf: (render: Render) => Outcome | undefined) =>
    others.some((other) => JSON.stringify(outcomeOf(other)) !== JSON.stringify(outcomeOf(render)));
  const outcome = {
    unsupported:
      "the order of a set or of a folder's listing, which differs from one worker to the next; sort it first",
  };
  const fields = render.fields?.map((field) =>
    differs((other) => other.fields?.find(({ name }) => name === field.name)?.outcome) ? { ...field, outcome } : field,
  );
  return { ...render, fields, ...(differs((other) => other.outcome) && { outcome, value: undefined }) };
}

/** Renders the scenario's task. Its Python values and its simulation can be looked at until `use` returns. */
export function inspectRender<T>(
  scenario: FullScenario,
  clockAndSeed: ClockAndSeed,
  use: (render: Render) => T,
  observer?: Observer,
): T {
  const installation = install(scenario, clockAndSeed);
  return prepare(installation, (prepared) => {
    const render = renderPrepared(installation, prepared, observer);
    // The render may have used up its budget.
    resetBudget();
    if (installation.jinja) installation.jinja.observer = undefined;
    return use(installation.dependsOnSetOrder ? inEverySetOrder(render, scenario, clockAndSeed) : render);
  });
}

/** The part of a render that is plain data. */
export function renderScenario(
  scenario: FullScenario,
  clockAndSeed: ClockAndSeed,
): Pick<Render, 'outcome' | 'fields' | 'reads' | 'missing'> {
  return inspectRender(scenario, clockAndSeed, (render) => render);
}

/** Looks at the task and its run without rendering it. Undefined if it cannot be loaded or planned. */
export function inspectTask<T>(
  scenario: FullScenario,
  clockAndSeed: ClockAndSeed,
  use: (simulation: Simulation) => T,
): T | undefined {
  return prepare(install(scenario, clockAndSeed), ({ simulation, failure }) => {
    if (failure) return undefined;
    attempt(() => enterEnvironment(simulation!));
    return use(simulation!);
  });
}

/** What a DAG file defines, or why it does not load, without rendering anything. */
export function inspectFile(
  scenario: FullScenario,
  clockAndSeed: ClockAndSeed,
): { outline?: Outline; failure?: Outcome } {
  return prepare(install(scenario, clockAndSeed), ({ outline, failure }) => ({ outline: outline?.(), failure }));
}

/** Runs an action with the Python of one version of Airflow, and a whole budget. */
export function withPythonOf<T>(airflow: AirflowVersion, action: () => T): T {
  return withRuntime(install({ ...defaultScenario(), airflow }, currentClockAndSeed()), action);
}
