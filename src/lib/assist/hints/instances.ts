import { callbackNameIn } from '../../airflow/task/definition';
import type { Simulation } from '../../airflow/task/simulation';
import { CALLBACK_RULES } from '../../airflow/versions/callbacks';
import { typeOf } from '../../python/attributes';
import { repr } from '../../python/repr';
import { accessOf } from '../tree';
import { mistake, note, replace, type Finding } from './finding';
import type { Investigation } from './investigation';
import { ASSET_RULES } from '../../airflow/versions/assets';

const EVENT_MAPPINGS = new Set(['AssetEvents', 'InletEvents']);

/** Airflow 2 kept events by URI, and templates that were written for it still ask by text. */
export function* eventsByText(investigation: Investigation): Generator<Finding> {
  if (!ASSET_RULES[investigation.scenario.airflow].hasNames) return;
  for (const site of investigation.sitesOf('LookupVal')) {
    const access = accessOf(site.node);
    const events = access && investigation.valueOf(access.owner);
    if (!events || !EVENT_MAPPINGS.has(typeOf(events).key)) continue;
    const call = `for_asset(${access.name.includes('://') ? 'uri' : 'name'}=${repr(access.name)})`;
    yield mistake(
      'events-by-text',
      site,
      'Airflow 3 keeps events by the asset itself, so a name or URI finds nothing. `for_asset` takes either.',
      replace(site, `${investigation.siteOf(access.owner).text}.${call}`, 'Use for_asset'),
    );
  }
}

export function* noEvents(investigation: Investigation): Generator<Finding> {
  const { simulation } = investigation;
  const site = investigation.outerNames.find(({ node }) => /^triggering_\w+_events$/.test(node.value));
  if (!site || !investigation.hasName(site.node.value) || !investigation.wasReached(site)) return;
  if (simulation.run.type !== 'asset' || simulation.installation.reads.assetEvents.size > 0) return;
  const word = simulation.profile.assetWord;
  const message = `A real run that ${word}s start has at least one event. Add one for the DAG's ${word} under Mock data.`;
  yield note('no-events', site, message);
}

export function* mappedRange(simulation: Simulation): Generator<Finding> {
  const { scheduled, meant } = simulation.definition.counts ?? {};
  if (scheduled !== meant)
    yield mistake(
      'mapped-range',
      undefined,
      `Airflow makes ${scheduled} instances of this task, and not ${meant}: its scheduler takes a \`range\` for text, and counts the characters. Write \`list(range(…))\`.`,
    );
}

export function* uncalledNotifier(simulation: Simulation): Generator<Finding> {
  const { scenario } = simulation;
  const isAfterTask = /^on_(?!execute)/.test(callbackNameIn(scenario.field) ?? '');
  if (isAfterTask && CALLBACK_RULES[scenario.airflow]?.needsCallbackName)
    yield note(
      'notifier-not-called',
      undefined,
      `Airflow ${simulation.profile.name} itself fails on a notifier's missing \`__name__\` before it calls one for a task. Later releases mend that, and render the fields as shown.`,
    );
}
