<script lang="ts">
  import { tagParts } from '../../learning/tag-parts';

  let { text }: { text: string } = $props();
</script>

<code>
  {#each tagParts(text) as part, index (index)}<span class={part.kind}>{part.text}</span>{/each}
</code>

<style>
  code {
    display: block;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .variable {
    color: var(--accent);
  }

  .block {
    color: light-dark(#8a2fc4, #d2a0ff);
  }

  .comment {
    color: var(--muted);
  }
</style>
