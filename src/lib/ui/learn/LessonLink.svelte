<script lang="ts">
  import { resolve } from '$app/paths';
  import type { Snippet } from 'svelte';
  import type { Lesson } from '../../learning/lessons';

  interface Props {
    lesson: Lesson;
    class?: string;
    /** For a link that shows only a sign. */
    label?: string;
    isCurrent?: boolean;
    onclick?: () => void;
    children: Snippet;
  }

  let { lesson, class: look, label, isCurrent, onclick, children }: Props = $props();
</script>

<a
  href={resolve(`/learn/${lesson.slug}/`)}
  class={look}
  title={label}
  aria-label={label}
  aria-current={isCurrent && 'page'}
  {onclick}
>
  {@render children()}
</a>
