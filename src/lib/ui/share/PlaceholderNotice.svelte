<script lang="ts">
  import { stillWithheld } from '../../scenario/placeholders';
  import { PLACEHOLDER } from '../../scenario/scenario';
  import { getPlayground } from '../state/playground.svelte';

  const MAX_LISTED = 12;
  const MAX_LENGTH = 600;

  const playground = getPlayground();
  const labels = $derived(stillWithheld(playground.scenario));
  const listed = $derived(labels.slice(0, MAX_LISTED).join('; ').slice(0, MAX_LENGTH));
</script>

{#if labels.length > 0}
  <p role="status">
    <strong>Placeholders stand in for secrets.</strong>
    <code>{PLACEHOLDER}</code>, or 0 for a number, is not the real value of: {listed}{labels.length > MAX_LISTED
      ? '; and more'
      : ''}.
  </p>
{/if}

<style>
  p {
    padding: 8px 16px;
    border-bottom: 1px solid var(--line);
    background: var(--note-soft);
    overflow-wrap: anywhere;
  }

  strong {
    color: var(--note);
  }
</style>
