<script lang="ts">
  import { PLACEHOLDER } from '../../scenario/scenario';
  import Checkbox from '../controls/Checkbox.svelte';
  import { toggled } from '../state/records';

  let { labels, included = $bindable() }: { labels: string[]; included: string[] } = $props();

  const MAX_LISTED = 100;

  const isIncluded = $derived(new Set(included));
  const areAllIncluded = $derived(labels.every((label) => isIncluded.has(label)));
</script>

{#if labels.length > 0}
  <fieldset class="stack">
    <legend>Secrets withheld</legend>
    <p class="hint">
      <code>{PLACEHOLDER}</code> stands in their place. Tick one to include its real value, for anyone who gets this to read.
    </p>
    {#if labels.length > 3}
      <Checkbox checked={areAllIncluded} onchange={(checked) => (included = checked ? labels : [])}>
        <strong>All {labels.length.toLocaleString('en-US')}</strong>
      </Checkbox>
    {/if}
    <div class="stack">
      {#each labels.slice(0, MAX_LISTED) as label (label)}
        <Checkbox
          checked={isIncluded.has(label)}
          onchange={(checked) => (included = toggled(included, label, checked))}
        >
          {label}
        </Checkbox>
      {/each}
      {#if labels.length > MAX_LISTED}
        <p class="hint">And {(labels.length - MAX_LISTED).toLocaleString('en-US')} more.</p>
      {/if}
    </div>
  </fieldset>
{/if}

<style>
  fieldset {
    min-width: 0;
    margin: 4px 0 0;
    padding: 8px 12px 12px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  legend {
    font-weight: 600;
  }

  div {
    max-height: 220px;
    overflow-y: auto;
  }
</style>
