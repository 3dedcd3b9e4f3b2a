<script lang="ts">
  import { LESSONS } from '../../learning/lessons';
  import Disclaimer from '../header/Disclaimer.svelte';
  import OfflineStatus from '../offline/OfflineStatus.svelte';
  import Contents from './Contents.svelte';
  import LessonLink from './LessonLink.svelte';
  import { progress } from './progress.svelte';

  const next = $derived(LESSONS.find(({ slug }) => !progress.solved.has(slug)));
  const { size } = $derived(progress.solved);
</script>

<main class="stack">
  <h1>Learn Airflow templates</h1>
  <p>
    {LESSONS.length} short lessons for your first week with Airflow. Each has a task to solve beside a live playground, which
    checks your answer as you type. There is nothing to install, and your progress stays in this browser.
  </p>
  <div class="row">
    {#if next}
      <LessonLink lesson={next} class="button primary">{size > 0 ? `Continue: ${next.title}` : 'Start'}</LessonLink>
    {/if}
    {#if size > 0}<span class="hint">{next ? `${size} of ${LESSONS.length}` : `All ${size}`} solved</span>{/if}
  </div>
  <Contents />
  <Disclaimer />
  <OfflineStatus />
</main>

<style>
  main {
    gap: 14px;
    max-width: 700px;
    margin-inline: auto;
    padding: clamp(24px, 7vh, 64px) 20px 24px;
    font-size: 15px;
  }

  h1 {
    font-size: 28px;
    line-height: 1.2;
  }

  p {
    line-height: 1.6;
  }

  .row {
    flex-wrap: wrap;
    gap: 8px 14px;
    margin-bottom: 18px;
  }

  .row :global(.button) {
    padding: 8px 20px;
    white-space: normal;
  }
</style>
