<script lang="ts">
  import type { FullScenario } from '../../scenario/scenario';
  import CopyButton from '../controls/CopyButton.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import Preview from './Preview.svelte';
  import { refusalOf } from './replies';

  /** The scenario has its secrets withheld, and the link is its link. */
  let { scenario, link }: { scenario: FullScenario; link: string } = $props();

  const { assistant } = getPlayground();
</script>

{#await assistant.ask('writeReport', scenario, link)}
  <p class="hint">Writing…</p>
{:then reply}
  {#if reply.result}
    <Preview label="Report" text={reply.result} />
    <div class="row">
      <CopyButton text={reply.result} label="Copy as Markdown" />
      <p class="hint">The version, inputs, template, output and link, for an issue or a question.</p>
    </div>
  {:else}
    <p class="problem" role="alert">{refusalOf(reply)}</p>
  {/if}
{/await}
