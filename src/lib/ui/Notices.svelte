<script lang="ts">
  import UndoToast from './controls/UndoToast.svelte';
  import SecretsToFill from './mocks/SecretsToFill.svelte';
  import PlaceholderNotice from './share/PlaceholderNotice.svelte';
  import type { Persistence } from './state/persistence.svelte';

  let { persistence }: { persistence?: Persistence } = $props();

  const OTHER_TAB = {
    changed: 'Another tab changed this draft, so your work here goes on as a copy. Drafts has both.',
    cleared: 'Your drafts and lesson progress were cleared in another tab.',
  };
</script>

<div>
  {#if persistence?.linkProblem}
    <div class="notice bad" role="alert">
      <p><strong>The link could not be opened.</strong> {persistence.linkProblem}</p>
      <button class="button" onclick={() => persistence.openLatest()}>Go to the playground</button>
    </div>
  {/if}
  <PlaceholderNotice />
  <SecretsToFill />
  {#if persistence?.cannotSave}
    <div class="notice" role="status">
      <p>
        <strong>No draft is being kept.</strong>
        The browser's storage is full or blocked. Use Share to keep this work, or delete old drafts for good.
      </p>
    </div>
  {/if}
  {#if persistence?.otherTabHas}
    <div class="notice" role="status">
      <p>{OTHER_TAB[persistence.otherTabHas]}</p>
      <button class="link" onclick={() => (persistence.otherTabHas = undefined)}>OK</button>
    </div>
  {/if}
  <UndoToast />
</div>

<style>
  .notice.bad {
    background: var(--bad-soft);
  }

  .bad strong {
    color: var(--bad);
  }
</style>
