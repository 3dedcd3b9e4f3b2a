<script lang="ts">
  import Header from '$lib/ui/header/Header.svelte';
  import Notices from '$lib/ui/Notices.svelte';
  import { onCleared } from '$lib/ui/state/clearing';
  import { visitInHistory } from '$lib/ui/state/drafts/address';
  import { Persistence } from '$lib/ui/state/persistence.svelte';
  import { Playground, setPlayground } from '$lib/ui/state/playground.svelte';
  import Workbench from '$lib/ui/Workbench.svelte';
  import { onMount } from 'svelte';
  import type { PageProps } from './$types';

  let { data }: PageProps = $props();

  const playground = setPlayground(new Playground());
  const persistence = new Persistence(playground);

  onMount(() => {
    void persistence.openFirstAddress(data.visit);
    return () => playground.close();
  });
  onMount(() => onCleared(() => persistence.followClearing()));

  function askIfUnsaved(event: Event) {
    if (!persistence.prepareToLeave()) event.preventDefault();
  }
</script>

<svelte:window
  onpopstate={() => persistence.openAddress(visitInHistory())}
  onbeforeunload={askIfUnsaved}
  onpagehide={() => persistence.prepareToLeave()}
/>
<svelte:document onvisibilitychange={() => persistence.flush()} />

{#if persistence.isOpen}
  <div>
    <Header {persistence} />
    <Notices {persistence} />
    <Workbench />
  </div>
{/if}

<style>
  @media (min-width: 721px) {
    div {
      display: flex;
      flex-direction: column;
      height: 100dvh;
    }
  }
</style>
