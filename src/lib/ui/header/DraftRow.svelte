<script lang="ts">
  import { tick } from 'svelte';
  import { MAX_NAME_LENGTH, nameOf, type Summary } from '../state/drafts/summary';

  interface Props {
    draft: Summary;
    isOpen: boolean;
    onopen: () => void;
    onrename: (name: string) => void;
    ondelete: () => Promise<void>;
    onrestore: () => Promise<void>;
  }

  let { draft, isOpen, onopen, onrename, ondelete, onrestore }: Props = $props();

  const name = $derived(nameOf(draft));
  const facts = $derived(
    [
      `Airflow ${draft.airflow}`,
      new Date(draft.savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
      draft.isFromLink && 'from a link',
      draft.isCopy && 'copy',
      isOpen && 'open now',
    ].filter(Boolean),
  );
  let isRenaming = $state(false);
  let row: HTMLElement;

  /** The control that had the focus is gone. */
  async function refocus() {
    await tick();
    row?.querySelector('button')?.focus();
  }

  function finishRenaming(typed: string) {
    if (!isRenaming) return;
    isRenaming = false;
    if (typed.trim() !== name) onrename(typed.trim());
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    // Or Escape would close the dialog, and Enter would press the button that gets the focus.
    event.preventDefault();
    finishRenaming(event.key === 'Enter' ? event.currentTarget.value : name);
    void refocus();
  }
</script>

<li class="row" bind:this={row}>
  {#if draft.deletedAt}
    <p class="hint deleted">Deleted <s>{name}</s></p>
    <button class="link" aria-label="Undo deleting {name}" onclick={() => onrestore().then(refocus)}>Undo</button>
  {:else if isRenaming}
    <input
      class="input"
      aria-label="Name of the draft"
      value={name}
      placeholder={draft.title}
      maxlength={MAX_NAME_LENGTH}
      {@attach (input) => input.select()}
      {onkeydown}
      onblur={(event) => finishRenaming(event.currentTarget.value)}
    />
  {:else}
    <button class="draft" onclick={onopen}>
      <code>{name}</code>
      <span class="hint">{facts.join(' · ')}</span>
    </button>
    <button class="link" aria-label="Rename {name}" onclick={() => (isRenaming = true)}>Rename</button>
    <button class="icon" aria-label="Delete the draft {name}" onclick={() => ondelete().then(refocus)}>×</button>
  {/if}
</li>

<style>
  li {
    min-height: 49px;
    padding: 6px 0;
    border-top: 1px solid var(--line);
  }

  .draft,
  .deleted {
    flex: 1;
    min-width: 0;
  }

  .draft {
    display: grid;
    text-align: left;
  }

  .draft:hover code {
    color: var(--accent);
  }

  code,
  .deleted {
    overflow: hidden;
    font-size: 12.5px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .deleted + .link {
    margin-right: 34px;
  }
</style>
