import type { Outcome } from '../../airflow/outcome';
import { currentClockAndSeed, renderScenario } from '../../airflow/render';
import type { Rename } from '../../assist/hints/renames';
import { whenLoaded } from '../../python/on-demand';
import { AIRFLOW_VERSIONS, type AirflowVersion, type Scenario } from '../../scenario/scenario';
import { completeScenario } from '../../scenario/schema';
import { RECIPE_GROUPS, scenarioOf, type Recipe } from '../recipes';
import { definitionsIn, type Definition } from './definitions';
import { exampleOf } from './examples';
import { PINS } from './mocks';
import { SECTION_PLANS } from './sections';

/** An entry as it is in one version. */
export interface Form extends Partial<Pick<Definition, 'parameters' | 'type'>> {
  /** The example. It pins the clock or the seed if it depends on that. */
  scenario: Scenario & { airflow: AirflowVersion };
  outcome: Outcome;
}

export interface Entry {
  anchor: string;
  name: string;
  aliases: string[];
  doc: string;
  /** The oldest version first. */
  forms: Form[];
  /** What to write in the versions that lack it. */
  replacements: (Rename & { airflow: AirflowVersion })[];
}

export interface Section {
  id: string;
  title: string;
  intro: string;
  entries: Entry[];
}

async function renderExample(example: Scenario, airflow: AirflowVersion): Promise<Form> {
  const scenario = { ...example, airflow };
  const pinned = completeScenario({ ...scenario, ...PINS });
  const { outcome, reads } = await whenLoaded(() => renderScenario(pinned, currentClockAndSeed()));
  if (reads.clock) scenario.clock = pinned.clock;
  if (reads.seed) scenario.seed = pinned.seed;
  return { scenario, outcome };
}

async function recipeEntry(recipe: Recipe): Promise<Entry> {
  const forms: Form[] = [];
  for (const airflow of recipe.versions) forms.push(await renderExample(scenarioOf(recipe, airflow), airflow));
  return { anchor: `recipe-${recipe.id}`, name: recipe.title, aliases: [], doc: recipe.note, forms, replacements: [] };
}

async function declaredEntries(): Promise<Map<string, Entry>> {
  const entries = new Map<string, Entry>();
  const renames = new Map<AirflowVersion, Map<string, Rename>>();
  for (const airflow of AIRFLOW_VERSIONS) {
    const found = await definitionsIn(airflow);
    renames.set(airflow, found.renames);
    for (const definition of found.definitions) {
      const { section, name, aliases, doc, parameters, type } = definition;
      const key = `${section} ${name}`;
      const form = { parameters, type, ...(await renderExample(exampleOf(definition, airflow), airflow)) };
      const anchor = `${section}-${name.replace(/^(macros|logical_date)\./, '')}`;
      const forms = [...(entries.get(key)?.forms ?? []), form];
      entries.set(key, { anchor, name, aliases, doc, forms, replacements: [] });
    }
  }
  for (const [key, entry] of entries) {
    for (const [airflow, known] of renames) {
      const rename = known.get(key);
      if (rename && !entry.forms.some(({ scenario }) => scenario.airflow === airflow))
        entry.replacements.push({ ...rename, airflow });
    }
  }
  return entries;
}

/** Names that the newest version has dropped come last. */
const isGone = ({ forms }: Entry) => Number(forms.at(-1)!.scenario.airflow !== AIRFLOW_VERSIONS.at(-1));

/** Asks the engine for all that it declares, and renders an example of each. It runs at build time. */
export async function buildReference(): Promise<Section[]> {
  const entries = [...(await declaredEntries()).values()].sort(
    (a, b) => isGone(a) - isGone(b) || a.name.localeCompare(b.name, 'en'),
  );
  const recipes: Entry[] = [];
  for (const recipe of RECIPE_GROUPS.flatMap((group) => group.recipes)) recipes.push(await recipeEntry(recipe));
  return [
    ...SECTION_PLANS.map(({ id, title, intro }) => ({
      id,
      title,
      intro,
      entries: entries.filter(({ anchor }) => anchor.startsWith(`${id}-`)),
    })),
    {
      id: 'recipe',
      title: 'Recipes',
      intro: "The playground's Examples menu, with what each renders. Each has a run and mock data of its own.",
      entries: recipes,
    },
  ];
}
