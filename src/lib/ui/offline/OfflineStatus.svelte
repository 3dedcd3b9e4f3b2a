<script lang="ts">
  import { keeping } from './keeping.svelte';
</script>

{#if keeping.isReady}<p class="hint">This site is kept on this device, and works without a network.</p>{/if}

<style>
  p {
    margin-top: 4px;
    font-size: 12px;
  }
</style>
