<script lang="ts">
  import type { Snippet } from 'svelte';
  import { taskLabel } from '../../assist/check/report';
  import { shorten } from '../../assist/wording';
  import Prose from '../controls/Prose.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { choose, findTask, placeAt, type Reveal } from './choosing';
  import type { Folder, FolderFinding } from './folder.svelte';
  import Row from './Row.svelte';
  import Rows from './Rows.svelte';
  import { counted } from './wording';

  let { tabs, folder, onreveal }: { tabs: Snippet; folder: Folder; onreveal: Reveal } = $props();

  const MAX_MESSAGE = 500;

  const playground = getPlayground();
  const mistakes = $derived(folder.findings.filter(({ level }) => level === 'mistake'));
  const notes = $derived(folder.findings.filter(({ level }) => level === 'note'));
  const isDone = $derived(folder.isListed && folder.checks.due.size === 0);

  function show(finding: FolderFinding) {
    choose(playground, finding.dagPath, findTask(folder.checks.results.get(finding.dagPath), finding));
    void onreveal(placeAt(finding, playground));
  }
</script>

<div class="pane-bar">
  {@render tabs()}
  <p class="hint">{counted(mistakes.length, 'mistake')} · {counted(notes.length, 'note')}{isDone ? '' : ' so far'}</p>
</div>
{#if isDone && folder.findings.length === 0}<p class="hint none">No task has an error or a hint.</p>{/if}
<Rows label="Problems" rows={[...mistakes, ...notes]}>
  {#snippet row(finding)}
    {const { level, dagId, taskId, dagPath, file, line, message } = $derived(finding)}
    <Row
      verdict={level === 'mistake' ? 'Mistake' : 'Note'}
      tone={level === 'mistake' ? 'bad' : undefined}
      subject={dagId && taskId ? taskLabel({ ...finding, dagId, taskId }) : dagPath}
      {file}
      {line}
      onshow={() => show(finding)}
    >
      <Prose text={shorten(message, MAX_MESSAGE)} />
    </Row>
  {/snippet}
</Rows>

<style>
  .pane-bar {
    flex: none;
  }

  .pane-bar p {
    margin-left: auto;
  }

  .none {
    padding: 14px;
  }
</style>
