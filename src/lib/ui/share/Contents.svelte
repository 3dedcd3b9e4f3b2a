<script lang="ts">
  import { defaultScenario, MOCK_FIELDS, withoutDefaults, type FullScenario } from '../../scenario/scenario';
  import { textsOf } from '../../scenario/texts';
  import Pages from './Pages.svelte';

  /** The scenario has its secrets withheld. */
  let { scenario, onselect }: { scenario: FullScenario; onselect: (text: string) => void } = $props();

  const PART_SIZE = 20_000;
  /** These are shown as the texts that they hold, or in the list of secrets. */
  const TEXT_FIELDS = new Set([
    'template',
    'templateJson',
    'dagFile',
    'otherFields',
    'python',
    'files',
    ...MOCK_FIELDS,
    'settings',
    'hostname',
    'exception',
    'withheld',
  ]);

  const defaults = new Map(textsOf(defaultScenario()).map(({ place, text }) => [place, text]));

  let box: HTMLElement;

  const parts = $derived.by(() => {
    const texts = textsOf(scenario)
      .filter(({ place, text }) => defaults.get(place) !== text)
      .map(({ place, part, text }) => ({ title: part ? `${place}: ${part}` : place, text }));
    const settings = Object.entries(withoutDefaults(scenario))
      .filter(([field]) => !TEXT_FIELDS.has(field))
      .map(([field, value]) => `${field}: ${typeof value === 'string' ? value : JSON.stringify(value)}`);
    const sources = scenario.assetEvents.flatMap(({ sourceDagId, sourceTaskId }, index) =>
      sourceDagId || sourceTaskId
        ? { title: `Event ${index + 1}: source`, text: [sourceDagId, sourceTaskId].join(' ') }
        : [],
    );
    return [...texts, ...sources, { title: 'Run and view', text: settings.join('\n') }].flatMap(({ title, text }) =>
      Array.from({ length: Math.ceil(text.length / PART_SIZE) || 1 }, (_, index) => ({
        title: index === 0 ? title : `${title}, continued`,
        text: text.slice(index * PART_SIZE, (index + 1) * PART_SIZE),
      })),
    );
  });

  function noteSelection() {
    const selection = getSelection();
    const text = selection?.toString().trim();
    if (text && box.contains(selection?.anchorNode ?? null)) onselect(text);
  }
</script>

<svelte:document onselectionchange={noteSelection} />

<div bind:this={box} class="sample">
  <Pages items={parts} label="What leaves">
    {#snippet row({ title, text })}
      <div>
        <p class="hint">{title}</p>
        <pre>{text}</pre>
      </div>
    {/snippet}
  </Pages>
</div>

<style>
  pre {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
