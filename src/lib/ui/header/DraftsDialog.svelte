<script lang="ts">
  import { defaultScenario } from '../../scenario/scenario';
  import Dialog from '../controls/Dialog.svelte';
  import { EXAMPLE } from '../state/example';
  import type { Persistence } from '../state/persistence.svelte';
  import type { Draft } from '../state/storage';

  let { persistence, onclose }: { persistence: Persistence; onclose: () => void } = $props();

  // svelte-ignore state_referenced_locally (The list is read once, as the dialog opens.)
  let drafts = $state.raw(persistence.drafts());
  /** The draft, or `all`, whose removal waits for a second click. */
  let doomed = $state<string>();

  function titleOf({ scenario: { dagFile, templateJson, template } }: Draft): string {
    if (dagFile !== null) return `DAG file ${/(?:\bDAG\(|dag_id ?=)\s*["']([\w.-]{1,100})/.exec(dagFile)?.[1] ?? ''}`;
    return (templateJson ?? String(template)).trim().slice(0, 120) || 'Empty template';
  }

  const isOpen = ({ id }: Draft) => id === persistence.currentId;
  const timeOf = ({ savedAt, aheadAt }: Draft) =>
    new Date(aheadAt ?? savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

  function closeAfter(action: () => void) {
    action();
    onclose();
  }

  function remove(id: string) {
    persistence.removeDraft(id);
    drafts = persistence.drafts();
  }
</script>

<Dialog title="Drafts" {onclose}>
  <p class="hint">
    Kept in this browser only. Secrets stay in the tab that they were typed in, and drafts keep placeholders for them.
  </p>
  <ul>
    {#each drafts as draft (draft.id)}
      <li class="row">
        <button class="draft" onclick={() => closeAfter(() => persistence.openDraft(draft))}>
          <code>{titleOf(draft)}</code>
          <span class="hint">
            {timeOf(draft)}{draft.isFromLink ? ' · from a link' : ''}{isOpen(draft) ? ' · open now' : ''}
          </span>
        </button>
        {#if doomed === draft.id}
          <button class="button problem" onclick={() => remove(draft.id)}>Delete for good</button>
        {:else if !isOpen(draft)}
          <button class="icon" aria-label="Delete the draft of {timeOf(draft)}" onclick={() => (doomed = draft.id)}>
            ×
          </button>
        {/if}
      </li>
    {:else}
      <li class="hint">No drafts yet. Your first edit makes one.</li>
    {/each}
  </ul>
  <div class="row actions">
    <button class="button" onclick={() => closeAfter(() => persistence.start(defaultScenario()))}>New draft</button>
    <button class="button" onclick={() => closeAfter(() => persistence.start(EXAMPLE))}>Open the example</button>
    {#if doomed === 'all'}
      <button class="button problem" onclick={() => closeAfter(() => persistence.clearAll())}>
        Delete all drafts and secrets
      </button>
    {:else}
      <button class="button" onclick={() => (doomed = 'all')}>Clear my data</button>
    {/if}
  </div>
</Dialog>

<style>
  ul {
    max-height: 50vh;
    margin: 0;
    padding: 0;
    overflow: auto;
    list-style: none;
  }

  li {
    padding: 6px 0;
    border-top: 1px solid var(--line);
  }

  .draft {
    display: grid;
    flex: 1;
    min-width: 0;
    text-align: left;
  }

  .draft:hover code {
    color: var(--accent);
  }

  code {
    overflow: hidden;
    font-size: 12.5px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .actions {
    flex-wrap: wrap;
  }

  .actions :last-child {
    margin-left: auto;
  }

  .button.problem {
    color: var(--bad);
  }
</style>
