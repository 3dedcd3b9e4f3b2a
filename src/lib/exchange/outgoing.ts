import { nearest } from '../assist/hints/investigation';
import type { Reads } from '../scenario/reads';
import { defaultScenario, type FullScenario } from '../scenario/scenario';
import { findSecrets } from '../scenario/secrets';
import { codeOf, splitMocks, visiblePart } from '../scenario/shareable';
import { withhold, type Outgoing } from '../scenario/withholding';

// What leaves the device. The page runs this in a worker, and it loads when it is first needed.

export interface Choices {
  /** Texts to withhold besides the secrets that are found. */
  marked?: readonly string[];
  /** Whether mocks leave too that the render neither reads nor names. */
  unusedMocks?: boolean;
}

export interface OutgoingScenario extends Outgoing {
  unusedCount: number;
}

const LOOKUP = /\b(var\.(?:value|json)|conn|xcom_pull)(?:\.get\(|[.[(])\s*(?:task_ids\s*=\s*)?["']?([\w-]+)/g;
/** Each missing name is compared with every mock. */
const MAX_MISSING = 50;

/** The mocks that a hint offers for a misspelt name, without which the reader would not get that hint. */
function meantMocks(scenario: FullScenario, reads: Reads): Set<string> {
  const lookups = [...codeOf(scenario).matchAll(LOOKUP)];
  const meant = (owner: string, read: Iterable<string>, known: string[]) => {
    const asked = new Set([...read, ...lookups.filter((match) => match[1].startsWith(owner)).map((match) => match[2])]);
    for (const name of known) asked.delete(name);
    return [...asked]
      .slice(0, MAX_MISSING)
      .flatMap((name) => known.find((id) => owner === 'xcom' && id.endsWith(`.${name}`)) ?? nearest(name, known) ?? []);
  };
  const taskIds = scenario.xcoms.map(({ taskId }) => taskId);
  return new Set([
    ...meant('var', reads.variables, Object.keys(scenario.variables)),
    ...meant('conn', reads.connections, Object.keys(scenario.connections)),
    ...meant('xcom', [], taskIds),
  ]);
}

/** What a link carries, with the clock and the seed pinned if they were read, and the secrets in it. */
export function outgoingScenario(whole: FullScenario, reads: Reads, choices: Choices = {}): OutgoingScenario {
  const visible = visiblePart(whole, reads);
  const { used, unused } = splitMocks(visible, reads, meantMocks(visible, reads));
  const scenario = {
    ...visible,
    ...(choices.unusedMocks ? {} : used),
    clock: whole.clock ?? reads.clock ?? null,
    seed: whole.seed ?? reads.seed ?? null,
  };
  const leftOut = choices.unusedMocks ? undefined : { ...defaultScenario(), ...unused };
  return {
    scenario,
    secrets: findSecrets(scenario, { leftOut, marked: choices.marked }),
    unusedCount: Object.values(unused).reduce((count, mocks) => count + Object.keys(mocks).length, 0),
  };
}

/** All the variables and nothing else, for a file that Airflow imports. */
export function outgoingVariables(whole: FullScenario, { marked }: Choices): Outgoing {
  const { airflow, variables, imported, connections, environment } = whole;
  const scenario = { ...defaultScenario(), airflow, variables, imported };
  const leftOut = { ...defaultScenario(), connections, environment };
  return { scenario, secrets: findSecrets(scenario, { leftOut, marked }) };
}

/** All of a scenario, for a download or a report that is made from it. */
export const outgoingWhole = (scenario: FullScenario, { marked }: Choices): Outgoing => ({
  scenario,
  secrets: findSecrets(scenario, { marked }),
});

/** What the address bar's link holds. Nobody looks that over, so there is none if anything would be withheld. */
export function addressScenario(whole: FullScenario, reads: Reads, choices: Choices): FullScenario | undefined {
  const outgoing = outgoingScenario(whole, reads, choices);
  return outgoing.secrets.length === 0 ? withhold(outgoing) : undefined;
}
