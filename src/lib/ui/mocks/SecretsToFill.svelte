<script lang="ts">
  import { getPlayground } from '../state/playground.svelte';
  import { boxesToFill } from '../state/secret-boxes';
  import { NOUNS, revealBox } from './boxes';

  const MAX_LISTED = 8;

  const playground = getPlayground();
  const boxes = $derived(boxesToFill(playground.scenario, playground.notes));
</script>

{#if boxes.length > 0}
  <div class="notice" role="status">
    <p><strong>Secrets need filling in again.</strong> These were kept only for the tab that they were typed in:</p>
    {#each boxes.slice(0, MAX_LISTED) as { id, field, row, box, lacks } (id)}
      <button class="link" onclick={() => revealBox(field, row, box)}>
        {NOUNS[field]}
        {row}{lacks[0] === 'value' ? '' : ` (${lacks.join(', ')})`}
      </button>
    {/each}
    {#if boxes.length > MAX_LISTED}<p>and {(boxes.length - MAX_LISTED).toLocaleString('en-US')} more</p>{/if}
    <button class="link last" onclick={() => playground.updateNotes({ toFill: {} })}>Leave them empty</button>
  </div>
{/if}

<style>
  .link {
    text-align: left;
  }

  .last {
    margin-left: auto;
  }
</style>
