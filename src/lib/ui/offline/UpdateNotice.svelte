<script lang="ts">
  import { onMount } from 'svelte';
  import { watchDeployments } from './deployments';
  import { keeping } from './keeping.svelte';

  const NEWS_MS = 8000;

  let isDismissed = $state(false);

  onMount(watchDeployments);

  $effect(() => {
    if (keeping.isNews) setTimeout(() => (keeping.isNews = false), NEWS_MS);
  });
</script>

<div aria-live="polite">
  {#if keeping.hasNewerDeployment && !isDismissed}
    <aside class="row" aria-label="New version">
      <p>A new version is ready.</p>
      <button class="link" onclick={() => location.reload()}>Reload</button>
      <button class="icon" aria-label="Not now" title="Not now" onclick={() => (isDismissed = true)}>×</button>
    </aside>
  {:else if keeping.isNews}
    <p class="news">Ready for offline use.</p>
  {/if}
</div>

<style>
  aside,
  .news {
    position: fixed;
    z-index: 9;
    right: 16px;
    bottom: 16px;
    padding: 4px 6px 4px 14px;
    border: 1px solid var(--accent);
    border-radius: var(--radius);
    background: var(--raised);
  }

  /* It asks for nothing, so it must not take a click from what lies under it. */
  .news {
    padding: 6px 14px;
    border-color: var(--line);
    pointer-events: none;
  }
</style>
