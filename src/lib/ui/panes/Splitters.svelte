<script lang="ts">
  import Splitter from './Splitter.svelte';

  let { isComparing, isSideBySide }: { isComparing: boolean; isSideBySide: boolean } = $props();
</script>

<Splitter name="side-width" label="Width of the side panel" area="side" edge="right" />
{#if isSideBySide}
  <Splitter name="source-width" label="Width of the source" area="source" edge="right" />
{:else}
  <Splitter name="source-height" label="Height of the source" area="source" edge="bottom" />
{/if}
{#if !isComparing}<Splitter name="panel-height" label="Height of the lower panel" area="below" edge="top" />{/if}
