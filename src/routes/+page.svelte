<script lang="ts">
  import Header from '$lib/ui/header/Header.svelte';
  import Notices from '$lib/ui/Notices.svelte';
  import { Persistence } from '$lib/ui/state/persistence.svelte';
  import { Playground, setPlayground } from '$lib/ui/state/playground.svelte';
  import Workbench from '$lib/ui/Workbench.svelte';
  import { onMount } from 'svelte';

  const playground = setPlayground(new Playground());
  const persistence = new Persistence(playground);

  onMount(() => {
    void persistence.openAddress();
    return () => playground.close();
  });
</script>

<svelte:window onhashchange={() => persistence.openAddress()} onpagehide={() => persistence.flush()} />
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
