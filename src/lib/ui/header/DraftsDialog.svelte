<script lang="ts">
  import { onMount } from 'svelte';
  import { defaultScenario } from '../../scenario/scenario';
  import Dialog from '../controls/Dialog.svelte';
  import { nameOf, type Details, type Summary } from '../state/drafts/summary';
  import { EXAMPLE } from '../state/example';
  import type { Persistence } from '../state/persistence.svelte';
  import DraftRow from './DraftRow.svelte';

  let { persistence, onclose }: { persistence: Persistence; onclose: () => void } = $props();

  const SHORT_LIST = 10;
  const PAGE = 100;

  const openedAt = Date.now();
  let drafts = $state.raw<Summary[]>();
  let search = $state('');
  let limit = $state(PAGE);
  let isAsking = $state(false);

  const wanted = $derived(search.trim().toLowerCase());
  // One that has just been deleted keeps its place, with its Undo.
  const wasDeletedBefore = ({ deletedAt = Infinity }: Summary) => deletedAt < openedAt;
  const current = $derived(drafts?.filter((draft) => !wasDeletedBefore(draft)) ?? []);
  const matches = $derived(current.filter((draft) => nameOf(draft).toLowerCase().includes(wanted)));
  const deleted = $derived(drafts?.filter(({ deletedAt }) => deletedAt) ?? []);

  async function refresh() {
    drafts = await persistence.store.list();
  }

  onMount(refresh);

  function closeAfter(action: () => unknown) {
    action();
    onclose();
  }

  const amend = (id: string, details: Details) => persistence.store.amend(id, details).then(refresh);

  async function deleteForGood() {
    for (const { id } of deleted) await persistence.store.remove(id);
    await persistence.commit();
    await refresh();
  }
</script>

{#snippet rows(listed: Summary[])}
  {#each listed as draft (draft.id)}
    <DraftRow
      {draft}
      isOpen={draft.id === persistence.currentId}
      onopen={() => closeAfter(() => persistence.openDraft(draft.id))}
      onrename={(name) => amend(draft.id, { name })}
      ondelete={() => persistence.deleteDraft(draft.id).then(refresh)}
      onrestore={() => amend(draft.id, { deletedAt: undefined })}
    />
  {/each}
{/snippet}

<Dialog title="Drafts" {onclose}>
  <p class="hint">
    Kept in this browser only, exactly as typed. A box that shows a lock is kept for its tab only, unless you keep it.
  </p>
  {#if current.length > SHORT_LIST}
    <input
      class="input"
      type="search"
      aria-label="Search the drafts"
      placeholder="Search by name"
      bind:value={search}
    />
  {/if}
  <ul aria-label="Drafts" aria-busy={!drafts}>
    {@render rows(matches.slice(0, limit))}
    {#if matches.length > limit}
      <li><button class="link" onclick={() => (limit += PAGE)}>Show more</button></li>
    {:else if drafts && matches.length === 0}
      <li class="hint">{wanted ? 'No draft has such a name.' : 'No drafts yet. Your first edit makes one.'}</li>
    {/if}
  </ul>
  {#if deleted.length > 0}
    <details>
      <summary class="hint">Deleted drafts stay for a week ({deleted.length})</summary>
      <ul>{@render rows(deleted.filter(wasDeletedBefore))}</ul>
      <button class="link" onclick={deleteForGood}>Delete them for good</button>
    </details>
  {/if}
  <div class="row actions">
    <button class="button" onclick={() => closeAfter(() => persistence.start(defaultScenario()))}>New draft</button>
    <button class="button" onclick={() => closeAfter(() => persistence.start(EXAMPLE))}>Open the example</button>
    <button class="button last" aria-expanded={isAsking} onclick={() => (isAsking = true)}>Clear my data</button>
  </div>
  {#if isAsking}
    <div class="stack asking" role="alert">
      <p>
        This deletes all your drafts, your lesson progress and answers, and the secrets in every open tab. It cannot be
        undone.
      </p>
      <div class="row actions">
        <button class="button problem" onclick={() => persistence.clearAll().then(onclose)}>
          Delete drafts and progress
        </button>
        <button class="button last" onclick={() => (isAsking = false)}>Cancel</button>
      </div>
    </div>
  {/if}
</Dialog>

<style>
  ul {
    max-height: 45vh;
    margin: 0;
    padding: 0;
    overflow: auto;
    list-style: none;
  }

  summary {
    padding-block: 4px;
    cursor: pointer;
  }

  .actions {
    flex-wrap: wrap;
  }

  .last {
    margin-left: auto;
  }

  .asking {
    padding: 10px 12px;
    border-radius: var(--radius);
    background: var(--bad-soft);
  }

  .button.problem {
    color: var(--bad);
  }
</style>
