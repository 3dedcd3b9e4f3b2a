<script lang="ts">
  import type { Leaves } from '../../assist/leaves';
  import { shorten } from '../../assist/wording';

  let { leaves }: { leaves: Leaves } = $props();
</script>

<table aria-label="Type of each value">
  <thead>
    <tr><th>Item</th><th>Type</th><th>Value</th></tr>
  </thead>
  <tbody class="mono">
    {#each leaves.first as { path, type, text }, index (index)}
      <tr><td>{path}</td><td class="type">{type}</td><td>{shorten(text, 300)}</td></tr>
    {/each}
  </tbody>
</table>
{#if !leaves.areAll}<p class="hint">The first {leaves.first.length} values.</p>{/if}

<style>
  table {
    width: calc(100% - 28px);
    margin: 0 14px 14px;
    border-collapse: collapse;
    font-size: 12.5px;
  }

  th,
  td {
    padding: 4px 14px 4px 0;
    border-top: 1px solid var(--line);
    text-align: left;
    vertical-align: top;
    overflow-wrap: anywhere;
  }

  th {
    border: 0;
    color: var(--muted);
    font-weight: 500;
  }

  .type {
    color: var(--accent);
    white-space: nowrap;
  }

  p {
    margin: 0 14px 14px;
  }
</style>
