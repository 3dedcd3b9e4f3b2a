import type { Outcome } from '../../airflow/outcome';
import { currentClockAndSeed, renderScenario } from '../../airflow/render';
import type { Rename } from '../../assist/hints/renames';
import { whenLoaded } from '../../python/on-demand';
import { AIRFLOW_VERSIONS, type AirflowVersion, type Scenario } from '../../scenario/scenario';
import { completeScenario } from '../../scenario/schema';
import { RECIPE_GROUPS, scenarioOf, type Recipe } from '../recipes';
import { definitionsIn, type Definition } from './definitions';
import { exampleOf } from './examples';
import { KEYWORDS } from './keywords';
import { PINS, RUN } from './mocks';
import { isGone } from './search';
import { SECTION_PLANS } from './sections';
import { SYNTAX, type Construct } from './syntax';

/** An entry as it is in one version. */
export interface Form extends Partial<Pick<Definition, 'parameters' | 'type'>> {
  /** The example. It pins the clock or the seed if it depends on that. */
  scenario: Scenario & { airflow: AirflowVersion };
  outcome: Outcome;
}

export interface Entry {
  anchor: string;
  /** The id of its section. */
  section: string;
  name: string;
  aliases: string[];
  doc: string;
  /** More words for the search to find it by. */
  keywords?: string;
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

function blankEntry(section: string, id: string) {
  const anchor = `${section}-${id}`;
  return { anchor, section, keywords: KEYWORDS[anchor], aliases: [], replacements: [] };
}

async function recipeEntry(recipe: Recipe): Promise<Entry> {
  const forms: Form[] = [];
  for (const airflow of recipe.versions) forms.push(await renderExample(scenarioOf(recipe, airflow), airflow));
  return { ...blankEntry('recipe', recipe.id), name: recipe.title, doc: recipe.note, forms };
}

async function syntaxEntry({ id, example, ...described }: Construct): Promise<Entry> {
  const forms: Form[] = [];
  for (const airflow of AIRFLOW_VERSIONS) forms.push(await renderExample({ ...example, ...RUN }, airflow));
  return { ...blankEntry('syntax', id), ...described, forms };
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
      const id = name.replace(/^(macros|logical_date|str|list|dict)\./, '');
      const forms = [...(entries.get(key)?.forms ?? []), form];
      entries.set(key, { ...blankEntry(section, id), name, aliases, doc, forms });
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

/** Asks the engine for all that it declares, and renders an example of each. It runs at build time. */
export async function buildReference(): Promise<Section[]> {
  const entries = [...(await declaredEntries()).values()].sort(
    (a, b) => Number(isGone(a)) - Number(isGone(b)) || a.name.localeCompare(b.name, 'en'),
  );
  const syntax: Entry[] = [];
  for (const construct of SYNTAX) syntax.push(await syntaxEntry(construct));
  const recipes: Entry[] = [];
  for (const recipe of RECIPE_GROUPS.flatMap((group) => group.recipes)) recipes.push(await recipeEntry(recipe));
  return [
    ...SECTION_PLANS.map(({ id, title, intro }) => ({
      id,
      title,
      intro,
      entries: entries.filter(({ section }) => section === id),
    })),
    { id: 'syntax', title: 'Syntax', intro: "Jinja's most used tags and operators.", entries: syntax },
    {
      id: 'recipe',
      title: 'Recipes',
      intro: "The playground's Examples menu, with what each renders. Each has a run and mock data of its own.",
      entries: recipes,
    },
  ];
}
