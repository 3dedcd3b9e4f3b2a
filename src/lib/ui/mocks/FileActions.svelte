<script lang="ts">
  import type { Importable } from '../../scenario/scenario';
  import { getPlayground } from '../state/playground.svelte';
  import LoadProblem from './LoadProblem.svelte';

  let { field }: { field: Importable } = $props();

  const playground = getPlayground();
  let action = $state<'import' | 'export'>();
  const close = () => (action = undefined);
</script>

<div class="row">
  <button
    class="link"
    aria-label="Import a file of {field === 'environment' ? 'environment variables' : field}"
    onclick={() => (action = 'import')}
  >
    Import a file
  </button>
  <!-- A sandboxed frame cannot download. -->
  {#if field === 'variables' && !playground.embedding && Object.keys(playground.scenario.variables).length > 0}
    <button class="link" aria-label="Export variables" onclick={() => (action = 'export')}>Export</button>
  {/if}
</div>
{#if action}
  {#await import('./dialogs') then { ImportDialog, ExportDialog }}
    {#if action === 'import'}<ImportDialog {field} onclose={close} />{:else}<ExportDialog onclose={close} />{/if}
  {:catch}
    <LoadProblem />
  {/await}
{/if}

<style>
  .row {
    gap: 16px;
    margin-top: -8px;
  }
</style>
