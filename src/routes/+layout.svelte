<script lang="ts">
  import { browser, dev } from '$app/environment';
  import { page } from '$app/state';
  import '$lib/ui/app.css';
  import { ignoreSlip } from '$lib/ui/controls/double-clicks';
  import { copyExactly } from '$lib/ui/controls/exact-copy';
  import { noticeClearing } from '$lib/ui/state/clearing';
  import { Playground } from '$lib/ui/state/playground.svelte';
  import { theme } from '$lib/ui/state/theme.svelte';
  import { onMount, type Component, type Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();

  /** Long enough for a page to have made its playground, if it has one. */
  const START_MS = 500;

  // An embed has the theme that its host asks for, and keeps nothing on the reader's computer.
  const isEmbed = $derived(page.route.id === '/embed');
  let hasStarted = $state(false);
  let UpdateNotice = $state<Component>();

  function catchUp() {
    if (browser && !isEmbed) noticeClearing();
  }

  // Before any page reads what the tab has kept.
  catchUp();

  onMount(() => void setTimeout(() => (hasStarted = true), START_MS));

  $effect(() => {
    if (!isEmbed) document.documentElement.dataset.theme = theme.isDark ? 'dark' : 'light';
  });

  $effect(() => {
    // The notice brings the service worker, whose downloads must not compete with the first output.
    if (dev || isEmbed || !hasStarted || Playground.latest?.hasPainted === false) return;
    import('$lib/ui/offline/UpdateNotice.svelte').then((module) => (UpdateNotice = module.default), console.warn);
  });
</script>

<svelte:window onclickcapture={ignoreSlip} oncopy={copyExactly} onstorage={catchUp} onpageshow={catchUp} />

{@render children()}
<UpdateNotice />
