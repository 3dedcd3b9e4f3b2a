<script lang="ts">
  import { LESSON_PARTS, LESSONS, type Lesson } from '../../learning/lessons';
  import LessonLink from './LessonLink.svelte';
  import { progress } from './progress.svelte';

  let { current, onchoose }: { current?: Lesson; onchoose?: () => void } = $props();
</script>

<nav aria-label="Lessons">
  {#each LESSON_PARTS as { title, lessons } (title)}
    <div>
      <h2 class="eyebrow">{title}</h2>
      <ol>
        {#each lessons as lesson (lesson.slug)}
          {const isSolved = $derived(progress.solved.has(lesson.slug))}
          <li>
            <LessonLink {lesson} isCurrent={lesson === current} onclick={onchoose}>
              <span class={['badge', { passed: isSolved }]} aria-hidden="true">
                {isSolved ? '✓' : LESSONS.indexOf(lesson) + 1}
              </span>
              {lesson.title}
              {#if isSolved}<span class="visually-hidden">(solved)</span>{/if}
            </LessonLink>
          </li>
        {/each}
      </ol>
    </div>
  {/each}
</nav>

<style>
  nav {
    columns: 230px 2;
    column-gap: 16px;
  }

  div {
    padding-bottom: 16px;
    break-inside: avoid;
  }

  ol {
    margin: 4px -6px 0;
    padding: 0;
    list-style: none;
  }

  li :global(a) {
    position: relative;
    display: flex;
    align-items: center;
    gap: 9px;
    padding: 6px;
    border-radius: var(--radius);
    color: inherit;
    text-decoration: none;
  }

  li :global(a:hover) {
    background: var(--panel);
  }

  li :global(a[aria-current='page']) {
    background: var(--accent-soft);
    font-weight: 600;
  }
</style>
