<script lang="ts">
  import SiteHeader from '$lib/ui/header/SiteHeader.svelte';
  import { progress } from '$lib/ui/learn/progress.svelte';
  import { onCleared } from '$lib/ui/state/clearing';
  import { onMount, type Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();

  onMount(() => {
    progress.load();
    return onCleared(() => progress.forget());
  });
</script>

<svelte:window onstorage={() => progress.load()} onpageshow={() => progress.load()} />

<div>
  <SiteHeader current="Learn" />
  {@render children()}
</div>

<style>
  @media (min-width: 900px) {
    div {
      display: flex;
      flex-direction: column;
      height: 100dvh;
    }
  }
</style>
