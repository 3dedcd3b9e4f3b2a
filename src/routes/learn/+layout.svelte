<script lang="ts">
  import SiteHeader from '$lib/ui/header/SiteHeader.svelte';
  import { progress } from '$lib/ui/learn/progress.svelte';
  import { onMount, type Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();

  onMount(() => progress.load());
</script>

<svelte:window onstorage={() => progress.load()} />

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
