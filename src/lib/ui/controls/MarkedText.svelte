<script lang="ts">
  import type { Part } from '../../assist/changes';
  import { spansIn } from '../highlight/blocks.svelte';
  import { useHighlighter, type Origin } from '../highlight/highlighter.svelte';

  /** With an `origin`, what has not changed is coloured as code. */
  let { parts, origin }: { parts: Part[]; origin?: Origin } = $props();

  const highlighter = useHighlighter();
  const whole = $derived(parts.map(({ text }) => text).join(''));
  const pieces = $derived.by(() => {
    const tokens = origin && highlighter.loaded?.outputTokens(whole, origin);
    let end = 0;
    return parts.flatMap((part): (Part & { kind?: string })[] => {
      const start = end;
      end += part.text.length;
      if (!tokens || part.isChanged) return [part];
      return spansIn(tokens, { start, end }).map((token) => ({
        ...part,
        text: whole.slice(token.start, token.end),
        kind: token.kind,
      }));
    });
  });
</script>

{#each pieces as { text, isChanged, kind }, index (index)}{#if isChanged}<mark>{text}</mark>{:else if kind}<span
      class={['syntax', kind]}
    >
      {text}
    </span>{:else}{text}{/if}{/each}
