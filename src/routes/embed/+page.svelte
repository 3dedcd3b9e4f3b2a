<script lang="ts">
  import Embed from '$lib/ui/embed/Embed.svelte';
  import { onMount } from 'svelte';

  // What it shows depends on the address, which the prerenderer does not see.
  let isMounted = $state(false);
  onMount(() => (isMounted = true));
</script>

<svelte:head><meta name="robots" content="noindex" /></svelte:head>

{#if isMounted}<Embed />{/if}
