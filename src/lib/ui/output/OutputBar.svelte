<script lang="ts">
  import type { Snippet } from 'svelte';
  import { RELEASES } from '../../airflow/versions/releases';
  import { hasDagFile } from '../../scenario/scenario';
  import Segmented from '../controls/Segmented.svelte';
  import { getPlayground } from '../state/playground.svelte';

  interface Props {
    /** The Python type of the value, if there is just one. */
    type?: string;
    /** Gives the options a row of their own, so that the output starts level with the template beside it. */
    hasTwoRows: boolean;
    copy: Snippet;
  }

  let { type, hasTwoRows, copy }: Props = $props();

  const playground = getPlayground();
  const { scenario, answer } = $derived(playground);
  const release = $derived(RELEASES[scenario.airflow]);
  const hasTools = $derived(playground.shows('tools'));
  const canBeNative = $derived(hasTools && !hasDagFile(scenario));
  const title = $derived(answer?.outline?.tasks[answer.outline.chosen]?.id ?? 'Output');
</script>

{#snippet rendering()}
  <Segmented
    label="Rendering"
    options={[
      { value: false, text: 'String' },
      {
        value: true,
        text: 'Native',
        disabled: !release.hasNative,
        title: release.hasNative ? 'render_template_as_native_obj' : `Not in Airflow ${release.name}`,
      },
    ]}
    value={scenario.native}
    onchange={(native) => playground.update({ native })}
  />
{/snippet}

{#snippet toggle(name: 'whitespace' | 'masked', text: string, title?: string)}
  {const isOn = $derived(!!scenario.view[name])}
  <button class="toggle" aria-pressed={isOn} {title} onclick={() => playground.updateView({ [name]: !isOn })}>
    {text}
  </button>
{/snippet}

{#snippet toggles()}
  {@render toggle('whitespace', 'Whitespace')}
  {#if release.hasMasking}{@render toggle(
      'masked',
      'Mask secrets',
      "As Airflow's Rendered Template view shows it",
    )}{/if}
{/snippet}

<div class="pane-bar">
  {#if canBeNative && !hasTwoRows}{@render rendering()}{:else}<span class="title" {title}>{title}</span>{/if}
  {#if type}<code class="type" data-testid="type" title="The value's Python type">{type}</code>{/if}
  {#if hasTools}
    <div class="row tools">
      {#if !hasTwoRows}{@render toggles()}{/if}
      {@render copy()}
    </div>
  {/if}
</div>
{#if hasTwoRows}
  <div class="pane-bar">
    {@render rendering()}
    <div class="row tools">{@render toggles()}</div>
  </div>
{/if}

<style>
  .pane-bar {
    gap: 4px 8px;
    padding-block: 5px;
    font-size: 12.5px;
  }

  .title {
    overflow: hidden;
    font-size: 13.5px;
    font-weight: 600;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .tools {
    flex-wrap: wrap;
    gap: 2px;
    margin-left: auto;
  }

  .tools > :global(.button) {
    min-height: 29px;
    padding-block: 3px;
  }

  .toggle {
    padding: 5px 6px;
    border-radius: var(--radius);
    color: var(--muted);
    white-space: nowrap;
  }

  .toggle:hover {
    color: var(--text);
  }

  .toggle[aria-pressed='true'] {
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
