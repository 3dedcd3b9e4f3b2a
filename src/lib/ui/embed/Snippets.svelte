<script lang="ts">
  import type { FullScenario } from '../../scenario/scenario';
  import Checkbox from '../controls/Checkbox.svelte';
  import CopyButton from '../controls/CopyButton.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import { toggled } from '../state/records';
  import { CONTROLS, defaultControls, THEMES, type Control, type Theme } from './options';
  import Ruler from './Ruler.svelte';
  import { elementSnippet, iframeSnippet, markdownSnippet, type Height } from './snippets';

  /** The scenario has its secrets withheld, and the link is its link. */
  let { scenario, link }: { scenario?: FullScenario; link: string } = $props();

  const HINTS = {
    Element: 'Fits its height, and stays readable without JavaScript.',
    iframe: 'Needs no script on your page. Its height is measured from what it shows now.',
    Markdown: 'The template and a link, for places that allow no frames.',
  };
  const KINDS = Object.keys(HINTS) as (keyof typeof HINTS)[];
  const CONTROL_NAMES: Record<Control, string> = {
    version: 'Version',
    compare: 'Compare',
    date: 'Date',
    schedule: 'Schedule',
    timezone: 'Time zone',
    timeline: 'Timeline',
    mocks: 'Mock data',
    tools: 'Output tools',
    hints: 'Hints',
  };

  let kind = $state.raw(KINDS[0]);
  let theme = $state<Theme>('auto');
  let isReadOnly = $state(false);
  let chosen = $state.raw<Control[]>();
  let heights = $state.raw<Height[]>();
  const controls = $derived(
    chosen ?? [...defaultControls(isReadOnly), ...(scenario?.view.compare ? ['compare' as const] : [])],
  );
  const options = $derived({ theme, isReadOnly, controls });
  const snippet = $derived.by(() => {
    if (!scenario || !link) return '';
    if (kind === 'iframe') return heights ? iframeSnippet(link, options, heights) : '';
    return kind === 'Element' ? elementSnippet(scenario, link, options) : markdownSnippet(scenario, link);
  });
  const isLocal = $derived(/^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/.test(link));
</script>

<div class="stack">
  <div class="row spread">
    <Segmented
      label="Kind of snippet"
      options={KINDS.map((value) => ({ value, text: value }))}
      value={kind}
      onchange={(value) => (kind = value)}
    />
    <CopyButton text={snippet} label="Copy snippet" disabled={!snippet} />
  </div>
  <textarea
    class="input"
    aria-label="Snippet"
    readonly
    rows="5"
    placeholder={kind === 'iframe' ? 'Measuring its height…' : undefined}
    value={snippet}
    onfocus={(event) => event.currentTarget.select()}></textarea>
  <p class="hint">
    {HINTS[kind]}
    {#if isLocal}It points at this computer: for other readers, make it on a hosted playground.{/if}
  </p>
  {#if kind !== 'Markdown'}
    <div class="row">
      <Segmented
        label="Theme of the embed"
        options={THEMES.map((value) => ({ value, text: value[0].toUpperCase() + value.slice(1) }))}
        value={theme}
        onchange={(value) => (theme = value)}
      />
      <Checkbox checked={isReadOnly} onchange={(checked) => (isReadOnly = checked)}>Read-only</Checkbox>
    </div>
    <div class="row" role="group" aria-label="Controls that the embed shows">
      <span class="hint" aria-hidden="true">Show</span>
      {#each CONTROLS as control (control)}
        <Checkbox
          checked={controls.includes(control)}
          onchange={(checked) => (chosen = toggled(controls, control, checked) as Control[])}
        >
          {CONTROL_NAMES[control]}
        </Checkbox>
      {/each}
    </div>
  {/if}
</div>
{#if scenario && kind === 'iframe'}<Ruler {scenario} {options} onmeasure={(measured) => (heights = measured)} />{/if}

<style>
  .row {
    flex-wrap: wrap;
    gap: 8px 16px;
  }

  .spread {
    justify-content: space-between;
  }

  textarea {
    resize: vertical;
    word-break: break-all;
  }
</style>
