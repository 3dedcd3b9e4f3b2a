<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { LESSONS, type Lesson } from '../../learning/lessons';
  import Dialog from '../controls/Dialog.svelte';
  import { Attempt } from './attempt.svelte';
  import Bench from './Bench.svelte';
  import Blocks from './Blocks.svelte';
  import Contents from './Contents.svelte';
  import LessonLink from './LessonLink.svelte';
  import { progress } from './progress.svelte';
  import Task from './Task.svelte';

  let { lesson }: { lesson: Lesson } = $props();

  const index = $derived(LESSONS.indexOf(lesson));
  /** Absent while the page is prerendered, since there are no workers then. */
  let attempt = $state.raw<Attempt>();
  let showsContents = $state(false);

  onMount(() => {
    attempt = new Attempt();
    return () => attempt?.close();
  });

  $effect.pre(() => {
    const [opened, by] = [lesson, attempt];
    untrack(() => by?.open(opened));
  });

  $effect.pre(() => {
    void progress.loadCount;
    untrack(() => attempt?.followOtherTabs());
  });
</script>

{#snippet step(by: number, label: string, sign: string)}
  {#if LESSONS[index + by]}
    <LessonLink lesson={LESSONS[index + by]} class="button" {label}>{sign}</LessonLink>
  {/if}
{/snippet}

<main>
  <div class="pane lesson">
    <div class="pane-bar">
      <button class="link" aria-haspopup="dialog" onclick={() => (showsContents = true)}>
        Lesson {index + 1} of {LESSONS.length} <span aria-hidden="true">▾</span>
      </button>
      {@render step(-1, 'Previous', '←')}
      {@render step(1, 'Next', '→')}
    </div>
    {#key lesson}
      <article>
        <p class="eyebrow">{lesson.part}</p>
        <h1>{lesson.title}</h1>
        <Blocks blocks={lesson.prose} />
        <Task {lesson} {attempt} />
      </article>
    {/key}
  </div>
  {#if attempt}
    <Bench {lesson} {attempt} />
  {:else}
    <noscript>The playground beside each lesson needs JavaScript.</noscript>
  {/if}
</main>

{#if showsContents}
  <Dialog title="Lessons" onclose={() => (showsContents = false)}>
    <Contents current={lesson} onchoose={() => (showsContents = false)} />
  </Dialog>
{/if}

<style>
  .pane-bar {
    column-gap: 6px;
    padding-inline: 20px;
  }

  .link {
    margin-right: auto;
  }

  article {
    padding: 18px 20px;
  }

  h1 {
    margin-block: 2px 12px;
    font-size: 22px;
    line-height: 1.25;
  }

  noscript {
    padding: 20px;
  }

  @media (min-width: 900px) {
    main {
      display: grid;
      flex: 1;
      grid-template: minmax(0, 1fr) / clamp(380px, 32vw, 540px) minmax(0, 1fr);
      min-height: 0;
    }

    .lesson {
      border-right: 1px solid var(--line);
    }

    article {
      overflow-y: auto;
    }
  }
</style>
