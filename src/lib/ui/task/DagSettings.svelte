<script lang="ts">
  import { getPlayground } from '../state/playground.svelte';

  const playground = getPlayground();
  const { outline, run } = $derived(playground.answer ?? { outline: undefined, run: undefined });
  const rows = $derived([
    ...(outline?.settings ?? []),
    ...(run?.types.includes('scheduled') ? [['time zone', run.zoneName]] : []),
  ]);
</script>

<div class="stack">
  <h3>From the DAG file</h3>
  {#if rows.length > 0}
    <dl>
      {#each rows as [name, text] (name)}
        <dt>{name}</dt>
        <dd title={text}><code>{text}</code></dd>
      {/each}
    </dl>
  {:else}
    <p class="hint">It decides the schedule, time zone, params and Jinja settings.</p>
  {/if}
</div>

<style>
  .stack {
    gap: 4px;
  }

  h3 {
    font-size: inherit;
    font-weight: 500;
  }

  dl {
    display: grid;
    grid-template-columns: fit-content(45%) minmax(0, 1fr);
    gap: 3px 10px;
    margin: 0;
    font-size: 12.5px;
  }

  dt {
    color: var(--muted);
  }

  dt,
  dd {
    margin: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
