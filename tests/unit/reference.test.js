import { describe, expect, it } from 'vitest';
import { CONTEXT_NAMES } from '../../src/lib/airflow/task/context';
import { PROFILES } from '../../src/lib/airflow/versions';
import { diagnose, fromLink, render } from '../../src/lib/index';
import { RECIPE_GROUPS } from '../../src/lib/learning/recipes';
import { buildReference } from '../../src/lib/learning/reference';
import { EXAMPLE_KEYS } from '../../src/lib/learning/reference/examples';
import { KEYWORDS } from '../../src/lib/learning/reference/keywords';
import { SECTION_PLANS } from '../../src/lib/learning/reference/sections';
import { plainFragment } from '../../src/lib/ui/reference/wording';
import { recordedOutcomes } from '../conformance/recorded.js';
import { casesToRecord } from '../learning/cases.js';

const sections = await buildReference();
const entries = sections.flatMap((section) => section.entries);
const forms = entries.flatMap(({ anchor, name, forms }) =>
  forms.map((form) => ({ ...form, name, id: `${anchor} on ${form.scenario.airflow}` })),
);
const entriesOf = (id) => sections.find((section) => section.id === id).entries;

describe('the reference', () => {
  it.each(Object.values(PROFILES))('has every context name, filter and test of $version, and no other', (profile) => {
    const namesIn = (id) =>
      entriesOf(id)
        .filter(({ forms }) => forms.some(({ scenario }) => scenario.airflow === profile.version))
        .flatMap(({ name, aliases }) => [name, ...aliases]);
    const context = CONTEXT_NAMES.filter(({ versions }) => versions.includes(profile.version));
    expect(new Set(namesIn('context'))).toEqual(new Set(context.map(({ name }) => name)));
    expect(new Set(namesIn('filter'))).toEqual(new Set(profile.jinja.filters.keys()));
    expect(new Set(namesIn('test'))).toEqual(new Set(profile.jinja.tests.keys()));
  });

  it('lists the members of every module under macros', () => {
    const names = entriesOf('macro').map(({ name }) => name);
    const modules = entriesOf('macro').filter(({ forms }) => forms[0].type === 'module');
    expect(modules.length).toBeGreaterThan(5);
    expect(modules.filter(({ name }) => !names.some((other) => other.startsWith(`${name}.`)))).toEqual([]);
  });

  it('gives each entry a doc and an anchor of its own', () => {
    expect(entries.filter(({ doc }) => !doc)).toEqual([]);
    expect(new Set(entries.map(({ anchor }) => anchor)).size).toBe(entries.length);
  });

  it('has an example that renders for every entry, but for what is not simulated', () => {
    expect(forms.filter(({ outcome }) => 'error' in outcome).map(({ id }) => id)).toEqual([]);
    expect(forms.filter(({ outcome }) => 'unsupported' in outcome).map(({ id }) => id)).toEqual([
      'date-fold on 1.10',
      'date-timetz on 1.10',
      'filter-urlize on 1.10',
      'function-lipsum on 1.10',
      'function-lipsum on 2.10',
      'function-lipsum on 3.1',
    ]);
  });

  it('has no example that leaves out its own entry', () => {
    const declared = forms.filter(({ id }) => !/^(recipe|syntax)/.test(id));
    expect(declared.filter(({ name, scenario }) => !scenario.template.includes(name.split('.').at(-1)))).toEqual([]);
  });

  it('names nothing that the engine lacks', () => {
    const keys = sections.flatMap(({ id, entries }) => entries.map(({ name }) => `${id} ${name}`));
    const chosen = SECTION_PLANS.filter(({ lists }) => Array.isArray(lists)).flatMap(({ id, lists }) =>
      lists.flatMap(({ path, only }) => only?.split(' ').map((name) => `${id} ${path}.${name}`) ?? []),
    );
    expect([...EXAMPLE_KEYS, ...chosen].filter((key) => !keys.includes(key))).toEqual([]);
    expect(Object.keys(KEYWORDS).filter((key) => !entries.some(({ anchor }) => anchor === key))).toEqual([]);
  });

  it('says what replaces an old name', () => {
    expect(entries.find(({ name }) => name === 'next_ds').replacements).toMatchObject([
      { airflow: '3.1', expression: 'data_interval_end | ds', needsIntervals: true },
    ]);
  });

  it('shows only replacements that render as they are written', async () => {
    const shown = entries.flatMap(({ replacements }) => replacements.filter(({ expression }) => expression));
    expect(shown.length).toBeGreaterThan(30);
    for (const { airflow, expression } of shown) {
      const outcome = await render({ airflow, template: `{{ ${expression} }}` });
      expect(outcome.text, `${expression} on ${airflow}`).toMatch(/./);
    }
  });

  it('gives no one expression for prev_ds, which depends on the schedule', () => {
    const [{ expression, remark }] = entries.find(({ name }) => name === 'prev_ds').replacements;
    expect([expression, remark]).toEqual([undefined, expect.stringContaining('depends on the schedule')]);
  });

  it('links each example to a scenario that gives what the page shows', async () => {
    for (const { id, scenario, outcome } of forms)
      expect(await render(await fromLink(plainFragment(scenario))), id).toEqual(outcome);
  });
});

it('opens no recipe with a mistake in it', async () => {
  expect(entriesOf('recipe')).toHaveLength(RECIPE_GROUPS.flatMap(({ recipes }) => recipes).length);
  for (const { id, scenario } of forms.filter(({ id }) => id.startsWith('recipe')))
    expect(
      (await diagnose(scenario)).filter(({ level }) => level === 'mistake'),
      id,
    ).toEqual([]);
});

it.each(Object.entries(await casesToRecord()))(
  'has every case of the %s recorded as it is today (npm run record:learning)',
  (area, cases) => {
    const wanted = cases.flatMap(({ id, scenario, versions }) =>
      versions.map((airflow) => ({ id: `${id} on ${airflow}`, scenario: { ...scenario, airflow } })),
    );
    expect(recordedOutcomes(area).map(({ id, scenario }) => ({ id, scenario }))).toEqual(wanted);
  },
);
