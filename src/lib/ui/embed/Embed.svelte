<script lang="ts">
  import { onMount } from 'svelte';
  import { fromFragment, LinkError } from '../../scenario/link';
  import { hasDagFile, type FullScenario } from '../../scenario/scenario';
  import TemplatePane from '../editor/TemplatePane.svelte';
  import Notices from '../Notices.svelte';
  import OutputPane from '../output/OutputPane.svelte';
  import { EXAMPLE } from '../state/example';
  import { extras } from '../state/extras.svelte';
  import { Playground, setPlayground } from '../state/playground.svelte';
  import Controls from './Controls.svelte';
  import Footer from './Footer.svelte';
  import { readOptions } from './options';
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
  let templatePane = $state<TemplatePane>();

  const isReady = $derived(!!(linkProblem || playground.answer || playground.isStale));

  playground.onEdit = () => (isEdited = true);

  function reset() {
    playground.open(opened!.scenario);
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

  $effect(() => {
    if (playground.shows('hints') && playground.hasPainted) extras.load().catch(console.warn);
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
    <Notices />
    <div class={['panes', { wide: hasDagFile(playground.scenario) }]}>
      <TemplatePane bind:this={templatePane} />
      <OutputPane onreveal={(place) => templatePane?.reveal(place)} />
    </div>
    {#key playground.generation}<Controls />{/key}
    <Footer fragment={isEdited ? undefined : opened.fragment} onreset={reset} />
  {/if}
</div>

<style>
  .embed {
    --pane-min-height: 51px;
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

  /* Side by side where both fit. The gap draws the line between them. */
  .panes {
    display: grid;
    flex: 1;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, var(--pane-width, 320px)), 1fr));
    gap: 1px;
    background: var(--line);
  }

  .wide {
    --pane-width: 560px;
  }

  .panes > :global(.pane) {
    max-height: 420px;
    background: var(--page);
  }

  .fills .panes > :global(.pane) {
    max-height: max(420px, 100dvh - 140px);
  }
</style>
