<script lang="ts">
  import { untrack } from 'svelte';
  import { textIn } from '../../airflow/documents';
  import { MACROS_FILE } from '../../scenario/scenario';
  import { getPlayground } from '../state/playground.svelte';

  /** The editor's tabs in a folder: the files that the chosen task read, and those that the user has opened. */
  let { file, failing }: { file: string; failing: (string | null)[] } = $props();

  const MAX_READ = 20;

  const playground = getPlayground();
  const { scenario } = $derived(playground);
  const read = $derived([
    scenario.dagPath!,
    ...(scenario.python ? [MACROS_FILE] : []),
    // Templates are read last, and matter most. Empty files mostly just mark a package.
    ...[...playground.reads.files]
      .filter((path) => textIn(path, scenario))
      .slice(-MAX_READ)
      .reverse(),
  ]);
  let opened = $state.raw<string[]>([]);
  const tabs = $derived(
    [...new Set([...read, ...opened, file])].filter((path) => textIn(path, scenario) !== undefined),
  );

  $effect(() => {
    const shown = file;
    untrack(() => {
      if (!read.includes(shown) && !opened.includes(shown)) opened = [...opened, shown];
    });
  });

  function labelOf(path: string): string {
    const name = path.split('/').at(-1)!;
    return tabs.some((other) => other !== path && other.split('/').at(-1) === name) ? path : name;
  }

  function close(path: string) {
    opened = opened.filter((other) => other !== path);
    if (path === file) playground.updateView({ file: undefined });
  }

  const scrollTo = (tab: HTMLElement) => tab.offsetParent?.scrollTo({ top: tab.offsetTop - tab.offsetHeight });
</script>

{#each tabs as path (path)}
  <span {@attach path === file && scrollTo}>
    <button
      class={['tab', { failing: failing.includes(path) }]}
      title={path}
      aria-current={path === file}
      onclick={() => playground.updateView({ file: path })}
    >
      {labelOf(path)}
    </button>
    {#if !read.includes(path)}
      <button class="icon" aria-label="Close {path}" onclick={() => close(path)}>×</button>
    {/if}
  </span>
{/each}

<style>
  span {
    display: flex;
    align-items: start;
    max-width: 100%;
  }

  .icon {
    height: 24px;
    margin-right: -8px;
  }

  .failing:not([aria-current='true']) {
    color: var(--bad);
  }
</style>
