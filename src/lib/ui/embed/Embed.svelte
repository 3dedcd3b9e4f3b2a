<script lang="ts">
  import { onMount } from 'svelte';
  import { fromFragment, LinkError } from '../../scenario/link';
  import type { FullScenario } from '../../scenario/scenario';
  import { EXAMPLE } from '../state/example';
  import { Playground, setPlayground } from '../state/playground.svelte';
  import Contents from './Contents.svelte';
  import { asOpened, readOptions } from './options';
  import { messageFrom, type HeightMessage, type ThemeMessage } from './protocol';

  const query = new URLSearchParams(location.search);
  const options = readOptions(query);
  const playground = setPlayground(new Playground(options));
  const isFramed = parent !== window;

  let theme = $state<string>(options.theme);
  let opened = $state.raw<{ scenario: FullScenario; fragment: string }>();
  let linkProblem = $state<string>();
  let isEdited = $state(false);
  let root: HTMLElement;

  const isReady = $derived(!!(linkProblem || playground.answer || playground.isStale));

  playground.onEdit = () => (isEdited = true);

  function reset() {
    playground.open(asOpened(opened!.scenario, options));
    isEdited = false;
  }

  async function openAddress() {
    const fragment = location.hash;
    try {
      const scenario = fragment ? await fromFragment(fragment) : EXAMPLE;
      if (location.hash !== fragment) return;
      [opened, linkProblem] = [{ scenario, fragment }, undefined];
      reset();
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      [opened, linkProblem] = [undefined, error.message];
    }
  }

  function sendHeight() {
    const height = Math.ceil(root.getBoundingClientRect().height);
    // Any site may be the host, and a height tells it nothing that it could misuse.
    parent.postMessage({ type: 'airflow-template:height', height } satisfies HeightMessage, '*');
  }

  function receive(event: MessageEvent) {
    theme = messageFrom<ThemeMessage>(parent, 'airflow-template:theme', event)?.theme ?? theme;
  }

  onMount(() => {
    void openAddress();
    return () => playground.close();
  });

  $effect(() => {
    if (!isReady) return;
    // Browsers tell a frame of no resize while it is out of view, so the first height does not wait for one.
    sendHeight();
    const observer = new ResizeObserver(sendHeight);
    observer.observe(root);
    return () => observer.disconnect();
  });

  $effect(() => {
    document.documentElement.dataset.theme = String(theme).toLowerCase();
  });
</script>

<svelte:window onhashchange={openAddress} onmessage={receive} />

<!-- In a frame, the main landmark and the first heading are the host's. -->
<div bind:this={root} class={['embed', { fills: !query.has('fit') }]} role={isFramed ? undefined : 'main'}>
  {#if !isFramed}<h1 class="visually-hidden">Airflow template</h1>{/if}
  {#each options.problems as problem (problem)}<p class="problem" role="alert">{problem}</p>{/each}
  {#if linkProblem}
    <p class="problem" role="alert"><strong>The example could not be opened.</strong> {linkProblem}</p>
  {:else if opened}
    <Contents fragment={isEdited ? undefined : opened.fragment} onreset={reset} />
  {/if}
</div>

<style>
  .embed {
    display: flex;
    flex-direction: column;
  }

  .fills {
    min-height: 100dvh;
  }

  /* A scroll bar would flash in the moment before the host makes room. */
  :global(html):has(.embed:not(.fills)) {
    scrollbar-width: none;
  }

  .problem {
    padding: 8px 14px;
    background: var(--bad-soft);
  }
</style>
