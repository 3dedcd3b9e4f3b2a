<script lang="ts">
  import type { Part } from '../../assist/changes';

  let { parts }: { parts: Part[] } = $props();
</script>

{#each parts as { text, isChanged }, index (index)}{#if isChanged}<mark>{text}</mark>{:else}{text}{/if}{/each}
