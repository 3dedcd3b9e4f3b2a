import { isIn, ONLY_2 } from '../../airflow/versions/releases';
import { contextName } from '../../airflow/task/context';
import { PROFILES } from '../../airflow/versions';
import { environment } from '../../jinja/environment';
import { Undefined } from '../../jinja/runtime/undefined';
import { typeOf } from '../../python/attributes';
import { AIRFLOW_VERSIONS, type AirflowVersion } from '../../scenario/scenario';
import { accessOf, pathOf, stringOf, type Site } from '../tree';
import { mistake, note, replace, substitute, within, type Finding, type Repair } from './finding';
import { isProbed, isTested, type Investigation } from './investigation';
import { neighbourRename } from './neighbours';
import { usingIntervals } from './timetables';
import { DATE_FILTERS, renamesIn, type Rename } from './renames';
import { realNamesOf } from '../../python/type';

/** Airflow 2 warns of each of these, and Airflow 3 has none of them. */
const DEPRECATED = /^(execution_date|(next|prev)_(ds|execution_date)|(yesterday|tomorrow)_ds)/;

function absence(
  name: string,
  having: readonly AirflowVersion[],
  { scenario: { airflow }, hasFailed }: Investigation,
): string {
  const isGone = AIRFLOW_VERSIONS.indexOf(having[0]) < AIRFLOW_VERSIONS.indexOf(airflow);
  const silence = environment().strictUndefined || hasFailed ? '' : ', which prints it as nothing';
  return isGone
    ? `\`${name}\` is gone in Airflow ${airflow}`
    : `\`${name}\` is not yet in Airflow ${airflow}${silence}`;
}

function advise(
  site: Site,
  state: string,
  { expression, remark, needsIntervals }: Rename = {},
  { simulation }: Investigation,
): [string, Repair?] {
  if (!expression) return [`${state}. ${remark ?? 'Nothing takes its place.'}`];
  const advice = `\`${expression}\` gives the same value${needsIntervals ? ' under an interval timetable' : ''}.`;
  const message = [`${state}.`, advice, remark].filter(Boolean).join(' ');
  const repair = substitute(site, expression);
  if (!needsIntervals) return [message, repair];
  // Without the timetable, the new name would silently give another date.
  const timetable = usingIntervals(simulation);
  const edits = [...repair.edits!, ...(timetable?.edits ?? [])];
  return [message, timetable && { ...timetable, label: 'Replace it, with that timetable', edits }];
}

function* renamedNames(investigation: Investigation, renames: Map<string, Rename>): Generator<Finding> {
  const { outerNames, scenario, simulation } = investigation;
  const probed = new Set(outerNames.filter(isProbed).map(({ node }) => node.value));
  for (const site of outerNames) {
    const name = site.node.value;
    const versions = contextName(name)?.versions;
    // A template that asks which names there are is written for several versions.
    if (!versions || probed.has(name) || (probed.size > 0 && !investigation.bears(site))) continue;
    const rename = () => renames.get(name) ?? neighbourRename(name, simulation);
    const user = site.parent?.parent?.node;
    const key = user?.typename === 'FunCall' ? stringOf(user.args.positional[0]) : accessOf(site.parent?.node)?.name;
    if (
      name === 'conf' &&
      key !== undefined &&
      (simulation.inputs.conf.contains(key) || simulation.params.contains(key))
    ) {
      yield mistake(
        'settings-for-conf',
        site,
        "`conf` is not the run's configuration: it holds Airflow's own settings, and is gone in Airflow 3. The run's is `dag_run.conf`.",
        replace(site, 'dag_run.conf'),
      );
    } else if (!versions.includes(scenario.airflow)) {
      // A param or variable of that name is the likelier meaning.
      if (simulation.params.contains(name) && name !== 'tables') continue;
      yield mistake(
        'other-version',
        site,
        ...advise(site, absence(name, versions, investigation), rename(), investigation),
      );
    } else if (isIn(ONLY_2, scenario.airflow) && DEPRECATED.test(name)) {
      yield note(
        'deprecated',
        site,
        ...advise(site, `\`${name}\` is deprecated, and gone in Airflow 3`, rename(), investigation),
      );
    }
  }
}

function* renamedAttributes(investigation: Investigation, renames: Map<string, Rename>): Generator<Finding> {
  for (const site of investigation.sitesOf('Attribute')) {
    const { target, name } = site.node;
    if (isProbed(site) || !(investigation.valueOf(site.node) instanceof Undefined)) continue;
    const { key } = typeOf(investigation.valueOf(target) ?? null);
    const having = AIRFLOW_VERSIONS.filter((version) => {
      const facts = PROFILES[version].classes()[key] ?? PROFILES[version].objects().classes[key];
      return facts && realNamesOf(facts).has(name);
    });
    const path = pathOf(site.node).replace(/^task_instance/, 'ti');
    if (having.length > 0 && !having.includes(investigation.scenario.airflow))
      yield mistake(
        'other-version',
        site,
        ...advise(site, absence(path || name, having, investigation), renames.get(path), investigation),
      );
  }
}

function* newerFilters(investigation: Investigation): Generator<Finding> {
  for (const site of investigation.sitesOf('Filter')) {
    const { name, target } = site.node;
    const format = DATE_FILTERS.get(name);
    if (format === undefined || environment().filters.has(name) || !target) continue;
    const method = format ? `.strftime('${format}')` : '.isoformat()';
    // Only the filter itself is rewritten, since its operand may have a repair of its own.
    const pipe = within(site, site.start + site.text.search(/\s*\|[^|]*$/), site.end);
    const repair = target.typename !== 'Filter' && replace(pipe, method);
    yield mistake(
      'other-version',
      { ...site, ...site.node.nameSpan },
      `The \`${name}\` filter is not yet in Airflow 1.10. \`${method}\` gives the same text.`,
      repair,
    );
  }
}

/** Airflow stops at the first such name, so each repair mends them all. */
export function otherVersions(investigation: Investigation): Finding[] {
  const renames = renamesIn(investigation.scenario.airflow);
  return repairedTogether([
    ...renamedNames(investigation, renames),
    ...renamedAttributes(investigation, renames),
    ...newerFilters(investigation),
  ]);
}

function repairedTogether(findings: Finding[]): Finding[] {
  for (const level of ['mistake', 'note']) {
    const repairable = findings.filter((finding) => finding.level === level && finding.repair);
    const [count, repairs] = [
      new Set(repairable.map(({ message }) => message)).size,
      repairable.map(({ repair }) => repair!),
    ];
    if (count < 2) continue;
    const together = {
      label: `Replace all ${count}`,
      edits: repairs.flatMap(({ edits }) => edits ?? []),
      changes: Object.assign({}, ...repairs.map(({ changes }) => changes)),
    };
    for (const finding of repairable) finding.repair = together;
  }
  return findings;
}

/** Runs that have a date keep it: `run_after` may be a whole interval later. */
const FALL_BACK = 'Fall back on run_after';

export function undatedRun(investigation: Investigation): Finding[] {
  const { context } = investigation.simulation;
  const missing = investigation.outerNames.filter(
    ({ node: { value: name } }) =>
      investigation.hasName(name) && context(name) === undefined && !environment().globals.has(name),
  );
  if (missing.length === 0 && investigation.simulation.run.logicalDate !== null) return [];
  const probed = new Set(missing.filter(isProbed).map(({ node }) => node.value));
  const tested = new Set(
    missing.filter((site) => isTested(site) && site.parent?.node.typename !== 'Compare').map(({ node }) => node.value),
  );
  const findings = missing.flatMap((site) => {
    const name = site.node.value;
    if (
      probed.has(name) ||
      (probed.size > 0 && !investigation.wasReached(site)) ||
      (tested.has(name) && !isTested(site))
    )
      return [];
    const cause = `This run was triggered without a logical date, so \`${name}\` is not defined at all`;
    if (tested.has(name))
      return mistake(
        'no-logical-date',
        site,
        `${cause}, and even testing it fails. \`default\` makes it safe to test.`,
        substitute(site, `${name} | default(none)`),
      );
    const expression = `dag_run.run_after${DATE_FILTERS.has(name) ? ` | ${name}` : ''}`;
    return mistake(
      'no-logical-date',
      site,
      `${cause}. Every run has \`dag_run.run_after\`, the time that it was due.`,
      !name.startsWith('prev_') && substitute(site, `${name} | default(${expression})`, FALL_BACK),
    );
  });
  const attributes =
    investigation.simulation.run.logicalDate === null
      ? investigation
          .sitesOf('Attribute')
          .filter(({ node }) => /^dag_run\.(logical_date|data_interval_(start|end))$/.test(pathOf(node)))
      : [];
  for (const site of attributes.some((site) => isTested(site) || isProbed(site)) ? [] : attributes)
    findings.push(
      mistake(
        'no-logical-date',
        site,
        `This run was triggered without a logical date, so \`${site.text}\` is None. Every run has \`dag_run.run_after\`.`,
        substitute(site, `${site.text} or dag_run.run_after`, FALL_BACK),
      ),
    );
  return repairedTogether(findings);
}
