<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { taskLabel } from '../../assist/check/report';
  import type { UpgradedTask } from '../../assist/check/upgrade';
  import { UPGRADE_FROM, upgradeSummary } from '../../assist/check/verdicts';
  import { failureText, shorten } from '../../assist/wording';
  import { changesOf, type Patch } from '../../scenario/patch';
  import Prose from '../controls/Prose.svelte';
  import { refusalOf } from '../share/replies';
  import { getPlayground } from '../state/playground.svelte';
  import { choose, findTask, placeAt, type Reveal } from './choosing';
  import Difference from './Difference.svelte';
  import { withDagFile } from './file-results';
  import type { Folder } from './folder.svelte';
  import MarkdownDialog from './MarkdownDialog.svelte';
  import Row from './Row.svelte';
  import Rows from './Rows.svelte';
  import { upgradeRows } from './upgrade-rows';
  import { counted } from './wording';

  let { tabs, folder, onreveal }: { tabs: Snippet; folder: Folder; onreveal: Reveal } = $props();

  const MAX_MESSAGE = 500;
  const VERDICTS = {
    breaks: { verdict: 'Breaks', tone: 'bad' },
    changes: { verdict: 'Changes', tone: 'note' },
    same: { verdict: 'Same' },
    'not simulated': { verdict: 'Not simulated' },
  } as const;

  const playground = getPlayground();
  const rows = $derived(upgradeRows(folder.paths, folder.upgrades.results));
  const tasks = $derived(rows.flatMap((row) => ('task' in row ? row.task : [])));
  const unloadedCount = $derived(rows.length - tasks.length);
  const dueCount = $derived(folder.upgrades.due.size);
  let isCopying = $state(false);
  let advice = $state.raw<{ task: UpgradedTask; text: string }>();

  $effect(() => {
    const shown = folder;
    untrack(() => shown.wantUpgrade());
  });

  const positionOf = (task: UpgradedTask) => task.problems[0] ?? task;
  const fixOf = (task: UpgradedTask) => task.problems.find(({ fix }) => fix)?.fix;

  function show(dagPath: string, task?: UpgradedTask) {
    choose(playground, dagPath, task && findTask(folder.checks.results.get(dagPath), task));
    if (task) void onreveal(placeAt(positionOf(task), playground));
  }

  const apply = (done: string, fix: { changes: Patch }) =>
    playground.overwrite(done, changesOf(fix.changes, playground.scenario));

  function applyFix(dagPath: string, task: UpgradedTask) {
    if (folder.isUpgradeCurrent(dagPath)) apply(`Fixed ${taskLabel(task)}.`, fixOf(task)!);
  }

  async function keepDates(dagPath: string, task: UpgradedTask) {
    const { scenario } = folder;
    const { dagId, taskId } = task;
    const reply = await playground.assistant.ask('keepingDates', { ...withDagFile(scenario!, dagPath), dagId, taskId });
    // An edit is good only for the text that it was worked out for.
    if (scenario !== folder.scenario) return;
    if (typeof reply.result === 'object') apply(`Gave ${dagId} an interval timetable.`, reply.result);
    else advice = { task, text: reply.result ?? refusalOf(reply) };
  }
</script>

<div class="pane-bar">
  {@render tabs()}
  <p class="hint">
    {#if dueCount > 0}
      Compared {folder.paths.length - dueCount} of {counted(folder.paths.length, 'DAG file')}…
    {:else}
      {upgradeSummary({ tasks })}{unloadedCount > 0 ? `; ${counted(unloadedCount, 'file')} did not load` : ''}
    {/if}
  </p>
  <button class="link" aria-haspopup="dialog" disabled={dueCount > 0} onclick={() => (isCopying = true)}>
    Copy as Markdown
  </button>
</div>
<Rows label="Upgrade" {rows}>
  {#snippet row(one)}
    {#if 'task' in one}
      {const { task, dagPath } = $derived(one)}
      {const { file, line } = $derived(positionOf(task))}
      <Row {...VERDICTS[task.verdict]} subject={taskLabel(task)} {file} {line} onshow={() => show(dagPath, task)}>
        {#each task.problems as { message }, index (index)}<p><Prose text={shorten(message, MAX_MESSAGE)} /></p>{/each}
        {#each Object.entries(task.fields) as [name, pair] (name)}
          {#if !('error' in pair.after)}<Difference {name} {...pair} />{/if}
        {/each}
        {#if advice?.task === task}<p role="status"><Prose text={advice.text} /></p>{/if}
        {#snippet action()}
          {const isDue = $derived(folder.upgrades.due.has(dagPath))}
          {#if task.verdict === 'changes' && task.hasOtherDates}
            <button
              class="link"
              title="Write an interval timetable into the DAG"
              disabled={isDue}
              onclick={() => keepDates(dagPath, task)}
            >
              Keep dates
            </button>
          {:else if fixOf(task)}
            <button class="link" title={fixOf(task)!.label} disabled={isDue} onclick={() => applyFix(dagPath, task)}>
              Fix
            </button>
          {/if}
        {/snippet}
      </Row>
    {:else}
      <Row {...VERDICTS[one.verdict]} subject={one.dagPath} file={one.dagPath} onshow={() => show(one.dagPath)}>
        It does not load on Airflow {UPGRADE_FROM}. {shorten(failureText(one.outcome) ?? '', MAX_MESSAGE)}
        {#snippet action()}{/snippet}
      </Row>
    {/if}
  {/snippet}
</Rows>
{#if isCopying}<MarkdownDialog {folder} onclose={() => (isCopying = false)} />{/if}

<style>
  .pane-bar {
    flex: none;
  }

  .pane-bar p {
    margin-left: auto;
  }

  .link {
    white-space: nowrap;
  }
</style>
