import { placeOf, type Place } from '../../airflow/place';
import { inspectRender, type Render, type ClockAndSeed } from '../../airflow/render';
import type { Patch } from '../../scenario/patch';
import { hasDagFile, type FullScenario } from '../../scenario/scenario';
import { Trace } from '../trace';
import type { Site } from '../tree';
import { addXCom } from './additions';
import * as braces from './braces';
import * as arithmetic from './date-arithmetic';
import * as dates from './dates';
import * as files from './files';
import { changesFor, type Finding } from './finding';
import * as instances from './instances';
import { Investigation } from './investigation';
import { longFields } from './long-fields';
import * as mocks from './mocks';
import * as printing from './printing';
import { subjectsOf } from './subjects';
import * as task from './task';
import * as timetables from './timetables';
import * as unknown from './unknown-names';
import * as versions from './versions';
import { ignoredDefault } from './xcom-default';
import * as xcoms from './xcoms';
import { attempt } from '../../python/errors';
import { onDemand } from '../../python/on-demand';
import type { Simulation } from '../../airflow/task/simulation';

export interface Hint extends Pick<Finding, 'kind' | 'level' | 'message' | 'setup'> {
  place?: Place;
  fix?: { label: string; changes: Patch };
}

function* pulls(investigation: Investigation): Generator<Finding> {
  for (const finding of xcoms.pulls(investigation))
    yield finding.kind === 'xcom-none' ? { ...finding, setup: addXCom(finding.at as Site, investigation) } : finding;
}

/** The more particular come first, since a mistake hides any later one inside its own stretch of text. */
const CHECKS: ((investigation: Investigation) => Iterable<Finding>)[] = [
  task.untemplatedArguments,
  task.bracesInObjects,
  files.fileNames,
  files.missingIncludes,
  braces.foreignSyntax,
  braces.nestedBraces,
  braces.singleBraces,
  braces.bracesInValues,
  instances.eventsByText,
  instances.noEvents,
  mocks.hyphens,
  mocks.dottedPaths,
  mocks.hiddenKeys,
  mocks.paramsInConf,
  mocks.missingMocks,
  versions.otherVersions,
  versions.undatedRun,
  dates.firstRun,
  dates.formats,
  dates.wrongKindOfDate,
  arithmetic.sums,
  arithmetic.datesForText,
  unknown.names,
  ignoredDefault,
  pulls,
  unknown.filters,
  unknown.attributes,
  printing.nativeTypes,
  printing.pythonText,
  printing.unquotedConf,
  dates.localDate,
  dates.localDateInText,
  timetables.emptyInterval,
  dates.clock,
  timetables.playgroundSettings,
  task.extraFields,
];

/** These read no template. */
const TASK_CHECKS: ((simulation: Simulation) => Iterable<Finding>)[] = [
  instances.mappedRange,
  instances.uncalledNotifier,
  xcoms.unrenderedValues,
];

const MAX_HINTS = 30;

const covers = ({ at: outer }: Finding, { at: inner }: Finding) =>
  !!outer && outer.tree === inner?.tree && outer.start <= inner.start && inner.end <= outer.end;

/** These mostly follow from a mistake inside their own text, where there is one. */
const CONSEQUENCES = /^(unknown-attribute|xcom-none)$/;

const hides = (earlier: Finding, later: Finding) =>
  earlier.level === 'mistake' && (covers(earlier, later) || (CONSEQUENCES.test(later.kind) && covers(later, earlier)));

const findingsOf = <Subject>(check: (subject: Subject) => Iterable<Finding>, subject: Subject) =>
  attempt(() => [...check(subject)]) ?? [];

/** One finding for each message, whose repair mends every place that it was found. */
function gather(investigation: Investigation): Finding[] {
  const byMessage = new Map<string, Finding>();
  const earlier: Finding[] = [];
  for (const check of CHECKS) {
    const all = findingsOf(check, investigation);
    if (all.length === 0) continue;
    const found = all.filter((finding) => !earlier.some((other) => hides(other, finding)));
    earlier.push(...found.slice(0, 200));
    for (const finding of found) {
      const first = byMessage.get(finding.message);
      if (!first) byMessage.set(finding.message, finding);
      else if (first.repair && first.repair !== finding.repair)
        first.repair.edits?.push(...(finding.repair?.edits ?? []));
    }
  }
  return [...byMessage.values()];
}

function investigate(render: Render, simulation: Simulation, trace: Trace): Finding[] {
  const subjects = attempt(() => subjectsOf(render, simulation, trace));
  // Most tasks of a folder have no Jinja at all.
  if (!subjects || Object.values(subjects).every(({ length }) => length === 0)) return [];
  const investigation =
    simulation.installation.jinja && attempt(() => new Investigation(render, trace, simulation, subjects));
  return investigation ? gather(investigation) : [];
}

const loading = onDemand(() => import('./loading'));

/** What keeps the task itself from being made. */
function explainTask(render: Render, scenario: FullScenario, clockAndSeed: ClockAndSeed): Finding[] {
  const hasPython = !!scenario.python || hasDagFile(scenario);
  if (hasPython && 'error' in render.outcome && !render.written && !render.outline)
    return loading().explainLoading(render, scenario, clockAndSeed);
  return !hasDagFile(scenario) && render.simulation?.definition.assumedOfOperator
    ? loading().explainPicked(scenario)
    : [];
}

/** Throws `InvalidInputs`, and must run under `whenLoaded`. */
export function findHints(scenario: FullScenario, clockAndSeed: ClockAndSeed): Hint[] {
  const trace = new Trace();
  return inspectRender(scenario, clockAndSeed, (render) => hintsOf(render, trace, scenario, clockAndSeed), trace);
}

/** The hints for a render that `trace` watched. */
export function hintsOf(render: Render, trace: Trace, scenario: FullScenario, clockAndSeed: ClockAndSeed): Hint[] {
  const { outcome, simulation } = render;
  if (!simulation) return [];
  const failure = 'place' in outcome ? outcome.place : undefined;
  const isAtFailure = (place?: Place) =>
    !!place && place.file === failure?.file && place.start < failure.end && failure.start < place.end;
  // What explains the error comes first, and notes last.
  const rank = ({ level, place }: Pick<Hint, 'level' | 'place'>) =>
    level === 'note' ? 2 : Number(!isAtFailure(place));
  return [
    ...investigate(render, simulation, trace),
    ...TASK_CHECKS.flatMap((check) => findingsOf(check, simulation)),
    ...longFields(render),
    ...explainTask(render, scenario, clockAndSeed),
  ]
    .map((finding) => ({ ...finding, place: finding.at && placeOf(finding.at.tree.source, finding.at, scenario) }))
    .sort((a, b) => rank(a) - rank(b) || (a.at?.start ?? 0) - (b.at?.start ?? 0))
    .slice(0, MAX_HINTS)
    .map(({ kind, level, message, place, repair, setup }) => {
      const changes = repair && changesFor(repair, scenario);
      return {
        kind,
        level,
        message,
        ...(place && { place }),
        ...(changes && { fix: { label: repair!.label, changes } }),
        ...(setup && { setup }),
      };
    });
}
