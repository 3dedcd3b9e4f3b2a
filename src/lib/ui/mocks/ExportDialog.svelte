<script lang="ts">
  import { BEFORE_2, isIn } from '../../airflow/versions/releases';
  import { variablesFile } from '../../exchange/export';
  import CopyButton from '../controls/CopyButton.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import { download } from '../share/download';
  import Marking from '../share/Marking.svelte';
  import { Sharing } from '../share/sharing.svelte';
  import Withheld from '../share/Withheld.svelte';
  import { getPlayground } from '../state/playground.svelte';

  let { onclose }: { onclose: () => void } = $props();

  const { scenario, assistant } = getPlayground();
  const sharing = new Sharing((marked) => assistant.ask('outgoingVariables', scenario, { marked }));
  const { shared } = $derived(sharing);
  const text = $derived(shared ? variablesFile(shared) : '');

  function onMarked() {
    sharing.search();
    void sharing.emptyClipboard();
  }
</script>

<Dialog title="Export variables" {onclose}>
  <p>
    A file for <code>airflow variables {isIn(BEFORE_2, scenario.airflow) ? '--import' : 'import'} variables.json</code>.
  </p>
  {#if sharing.problem}
    <p class="problem" role="alert">{sharing.problem}</p>
  {:else if shared?.withheld.length}
    <p class="problem">Importing it overwrites real values of the same names with placeholders.</p>
  {/if}
  <div class="row">
    <button class="button primary" disabled={!shared} onclick={() => download('variables.json', text)}>
      Download variables.json
    </button>
    <CopyButton {text} disabled={!shared} />
  </div>
  <Withheld {sharing} onchange={(isTakenBack) => isTakenBack && sharing.emptyClipboard()} />
  <Marking scenario={shared} onchange={onMarked} />
</Dialog>
