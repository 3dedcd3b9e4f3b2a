import { CONTEXT_NAMES } from '../../airflow/task/context';
import { currentClockAndSeed } from '../../airflow/render';
import { withScopeAfter, type TemplateScope } from '../../assist/caret';
import { callableOf, describeCallable, typeLabel, type Callable } from '../../assist/describe';
import { DATE_FILTERS, ON_MANUAL_RUNS, renamesIn, type Rename } from '../../assist/hints/renames';
import { publicAttributes } from '../../assist/names';
import { environment } from '../../jinja/environment';
import { Undefined } from '../../jinja/runtime/undefined';
import { typeOf } from '../../python/attributes';
import { whenLoaded } from '../../python/on-demand';
import { isPython36 } from '../../python/runtime';
import type { Value } from '../../python/value';
import type { AirflowVersion } from '../../scenario/scenario';
import { completeScenario } from '../../scenario/schema';
import { MOCKS, RUN } from './mocks';
import { OUT_OF_REACH, SECTION_PLANS, type SectionPlan } from './sections';

/** What one version of the engine declares of a name. */
export interface Definition {
  section: string;
  name: string;
  aliases: string[];
  doc: string;
  /** Present for what can be called. */
  parameters?: string[];
  /** The Python class, for what cannot be called and is not None. */
  type?: string;
  /** The name as this version's templates write it. */
  spelling: string;
}

type Declared = Omit<Definition, 'section'>;

function declare(name: string, doc: string, value: Value | undefined, callable?: Callable): Declared {
  callable ??= value === undefined ? undefined : describeCallable(name, value);
  const shape = callable
    ? { parameters: callable.parameters }
    : { type: value === null || value === undefined ? undefined : typeLabel(value) };
  return { name, spelling: name, aliases: [], doc: doc || callable!.doc, ...shape };
}

function membersAt(path: string, templateScope: TemplateScope): Declared[] {
  const owner = templateScope.evaluate(path);
  if (owner === undefined || owner instanceof Undefined) return [];
  return publicAttributes(owner).flatMap((name) => {
    const declared = typeOf(owner).members.get(name);
    const member = (isPython36() && declared?.legacy) || declared;
    return member ? declare(name, member.doc, templateScope.evaluate(`${path}.${name}`)) : [];
  });
}

function declaredIn({ lists }: SectionPlan, templateScope: TemplateScope): Declared[] {
  const { version } = templateScope.simulation.profile;
  switch (lists) {
    case 'context':
      return CONTEXT_NAMES.filter(({ versions }) => versions.includes(version)).map(({ name, doc }) =>
        declare(name, doc, templateScope.evaluate(name)),
      );
    case 'globals':
      return Array.from(environment().globals, ([name, value]) => declare(name, '', value));
    case 'filters':
    case 'tests':
      return Array.from(new Set(environment()[lists].values()), (filter) => {
        const [name, ...aliases] = filter.names;
        return { ...declare(name, filter.doc, undefined, callableOf(name, filter, 1)), aliases };
      });
  }
  return lists.flatMap(({ path, standIn, instance, only }) => {
    const spelled = standIn?.[version] ?? path;
    return membersAt(instance ?? spelled, templateScope)
      .filter(({ name }) => only?.split(' ').includes(name) ?? !OUT_OF_REACH.includes(`${path}.${name}`))
      .map((member) => ({ ...member, name: `${path}.${member.name}`, spelling: `${spelled}.${member.name}` }));
  });
}

function filterRenames(): [string, Rename][] {
  return Array.from(DATE_FILTERS, ([name, format]) => [
    `filter ${name}`,
    {
      expression: format ? `execution_date.strftime('${format}')` : 'execution_date.isoformat()',
      remark: 'Every other date has the same method.',
    },
  ]);
}

const BY_SCHEDULE =
  'What takes its place depends on the schedule, and one that skips days or hours has nothing for it. Write the old name in the playground, beside your schedule: the hint gives an expression if one holds for a year of runs.';

function neighbourRenames(): [string, Rename][] {
  return Object.entries({ execution_date: '', ds: ' | ds', ds_nodash: ' | ds_nodash' }).flatMap(([name, filter]) => [
    [
      `context next_${name}`,
      { expression: `data_interval_end${filter}`, remark: ON_MANUAL_RUNS, needsIntervals: true },
    ],
    [`context prev_${name}`, { remark: BY_SCHEDULE }],
  ]);
}

/** All that a version has, and by `section name`, what to write for what it lacks. */
export function definitionsIn(airflow: AirflowVersion) {
  const scenario = completeScenario({ ...RUN, ...MOCKS.connections, ...MOCKS.previousSuccess, airflow });
  return whenLoaded(() => withScopeAfter('', scenario, currentClockAndSeed(), definitionsAt)!);
}

function definitionsAt(templateScope: TemplateScope) {
  const definitions = SECTION_PLANS.flatMap((plan): Definition[] =>
    declaredIn(plan, templateScope).map((declared) => ({ ...declared, section: plan.id })),
  );
  const renames = Array.from(
    renamesIn(templateScope.simulation.profile.version),
    ([name, rename]): [string, Rename] => [`${name.includes('.') ? 'object' : 'context'} ${name}`, rename],
  );
  return { definitions, renames: new Map([...renames, ...neighbourRenames(), ...filterRenames()]) };
}
