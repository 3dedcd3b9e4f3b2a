<script lang="ts">
  import { variablesFile } from '../../exchange/export';
  import { defaultScenario, PLACEHOLDER } from '../../scenario/scenario';
  import { withholdSecrets } from '../../scenario/secrets';
  import CopyButton from '../controls/CopyButton.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import { download } from '../share/download';
  import Withheld from '../share/Withheld.svelte';
  import { getPlayground } from '../state/playground.svelte';

  let { onclose }: { onclose: () => void } = $props();

  const { scenario } = getPlayground();
  const variablesOnly = { ...defaultScenario(), variables: scenario.variables, imported: scenario.imported };
  let included = $state.raw<string[]>([]);
  const exported = $derived(withholdSecrets(variablesOnly, included, { ...scenario, variables: {} }));
  const text = $derived(variablesFile(exported.scenario));
</script>

<Dialog title="Export variables" {onclose}>
  <p>
    A file for <code>airflow variables {scenario.airflow === '1.10' ? '--import' : 'import'} variables.json</code>.
  </p>
  {#if text.includes(PLACEHOLDER)}
    <p class="problem">Importing it overwrites real values of the same names with <code>{PLACEHOLDER}</code>.</p>
  {/if}
  <div class="row">
    <button class="button primary" onclick={() => download('variables.json', text)}>Download variables.json</button>
    <CopyButton {text} />
  </div>
  <Withheld labels={exported.labels} bind:included />
</Dialog>
