<script lang="ts">
  import { getPlayground } from '../state/playground.svelte';
  import { toggled } from '../state/records';
  import { boxesToFill, boxId, filledBoxes, noMocks, type BoxName, type SecretField } from '../state/secret-boxes';
  import { NOUNS } from './boxes';

  let { field, row, box }: { field: SecretField; row: string; box: BoxName } = $props();

  const playground = getPlayground();
  const id = $derived(boxId(field, box, row));
  const mocks = $derived({ ...noMocks(), [field]: { [row]: playground.scenario[field][row] ?? '' } });
  const filled = $derived(filledBoxes(mocks, playground.given).find((other) => other.id === id));
  const lacks = $derived(boxesToFill(mocks, playground.notes).find((other) => other.id === id)?.lacks);
  const isKept = $derived(playground.notes.kept.includes(id));
  /** A variable's box is its secret, while a connection's may hold more. */
  const named = (secrets: string[]) => (secrets[0] === 'value' ? '' : `${secrets.join(', ')}: `);
</script>

<!-- An embed keeps nothing at all. -->
{#if !playground.embedding}
  {#if lacks}
    <p class="problem">{named(lacks)}not kept, so fill it in again.</p>
  {/if}
  {#if filled}
    <p class={['hint lock', { kept: isKept }]}>
      <svg viewBox="0 0 12 14" aria-hidden="true">
        <path d={isKept ? 'M3 6V4a3 3 0 0 1 5.6-1.5' : 'M3 6V4a3 3 0 0 1 6 0v2'} />
        <rect x="1" y="6" width="10" height="7" rx="1.5" />
      </svg>
      <span>{named(filled.secrets)}{isKept ? 'kept on this device' : 'kept for this tab only'}</span>
      <button
        class="link"
        aria-label="{isKept ? 'Lock' : 'Keep'} the {box === 'extra' ? 'secret extras' : 'secret'} of {NOUNS[
          field
        ]} {row}"
        title={isKept ? 'Keep it for this tab only' : 'Keep it on this device, with the rest of the draft'}
        onclick={() => playground.updateNotes({ kept: toggled(playground.notes.kept, id, !isKept) })}
      >
        {isKept ? 'Lock' : 'Keep'}
      </button>
    </p>
  {/if}
{/if}

<style>
  p {
    grid-column: 1 / -1;
    margin-top: -4px;
  }

  .lock {
    display: flex;
    align-items: center;
    gap: 6px;
  }

  .lock:not(.kept) {
    color: var(--note);
  }

  svg {
    flex: none;
    width: 11px;
    fill: currentColor;
    stroke: currentColor;
    stroke-width: 1.4;
  }

  path {
    fill: none;
  }

  button {
    flex: none;
    margin-left: auto;
  }
</style>
