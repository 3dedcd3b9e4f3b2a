<script lang="ts">
  import { onMount } from 'svelte';
  import { watchDeployments } from './deployments';

  let hasNewer = $state(false);
  let isDismissed = $state(false);

  onMount(() => watchDeployments(() => (hasNewer = true)));
</script>

<div aria-live="polite">
  {#if hasNewer && !isDismissed}
    <aside class="row" aria-label="New version">
      <p>A new version is ready.</p>
      <button class="link" onclick={() => location.reload()}>Reload</button>
      <button class="icon" aria-label="Not now" title="Not now" onclick={() => (isDismissed = true)}>×</button>
    </aside>
  {/if}
</div>

<style>
  aside {
    position: fixed;
    z-index: 9;
    right: 16px;
    bottom: 16px;
    padding: 4px 6px 4px 14px;
    border: 1px solid var(--accent);
    border-radius: var(--radius);
    background: var(--raised);
  }
</style>
