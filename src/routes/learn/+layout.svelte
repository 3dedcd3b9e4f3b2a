<script lang="ts">
  import { afterNavigate } from '$app/navigation';
  import SiteHeader from '$lib/ui/header/SiteHeader.svelte';
  import { tickLeftAnswers } from '$lib/ui/learn/checking';
  import { progress } from '$lib/ui/learn/progress.svelte';
  import { onCleared } from '$lib/ui/state/clearing';
  import { onMount, type Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();

  onMount(() => {
    progress.load();
    return onCleared(() => progress.forget());
  });

  afterNavigate(({ to }) => void tickLeftAnswers(to?.params?.lesson));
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
