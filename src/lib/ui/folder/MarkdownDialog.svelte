<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import type { FileUpgrade, UpgradeReport } from '../../assist/check/upgrade';
  import { UPGRADE_FROM, upgradeSummary } from '../../assist/check/verdicts';
  import { writeUpgradeReport } from '../../exchange/upgrade-report';
  import { defaultScenario, PLACEHOLDER, type FullScenario } from '../../scenario/scenario';
  import CopyButton from '../controls/CopyButton.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import Marking from '../share/Marking.svelte';
  import { marks } from '../share/marks.svelte';
  import { Sharing } from '../share/sharing.svelte';
  import Withheld from '../share/Withheld.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { changesBetween, isOutdated, wholeFolderOf } from './file-results';
  import { folderWorker, upgradeOf } from './folder-worker';
  import type { Folder } from './folder.svelte';

  let { folder, onclose }: { folder: Folder; onclose: () => void } = $props();

  const { imported } = getPlayground().scenario;
  const { scenario, paths, upgrades } = untrack(() => folder);
  const onScreen = paths.flatMap((path) => upgrades.results.get(path) ?? []);
  const worker = folderWorker();

  /** Of the other files, the report gives only a count. */
  const isQuoted = ({ files, tasks }: FileUpgrade) =>
    files.some(({ outcome }) => outcome) || tasks.some(({ verdict }) => verdict !== 'same');

  const sharing = new Sharing((marked) => {
    const quoted = new Set(onScreen.filter(isQuoted).flatMap(({ filesRead }) => filesRead));
    const files = Object.fromEntries(Object.entries(scenario!.files).filter(([path]) => quoted.has(path)));
    return worker.ask('outgoingWhole', { ...scenario!, files, imported }, { marked });
  });

  const joined = (all: FileUpgrade[]) => ({
    files: all.flatMap(({ files }) => files),
    tasks: all.flatMap(({ tasks }) => tasks),
  });

  /** A template can turn a secret into any text, so what read one is rendered again without it. */
  async function reportWithout(shared: FullScenario) {
    const withheld = { ...wholeFolderOf(shared), files: { ...scenario!.files, ...shared.files } };
    const changes = changesBetween(scenario!, withheld);
    const all: FileUpgrade[] = [];
    for (const upgrade of onScreen) {
      if (shared !== sharing.shared || isClosed) return undefined;
      const isRedone = isQuoted(upgrade) && isOutdated(upgrade, changes);
      all.push(isRedone ? await upgradeOf(withheld, upgrade.files[0].path, worker) : upgrade);
    }
    return joined(all);
  }

  let written = $state.raw<{ of: FullScenario; report: UpgradeReport }>();
  $effect(() => {
    const of = sharing.shared;
    if (of) void reportWithout(of).then((report) => report && (written = { of, report }));
  });

  const summaryOnScreen = upgradeSummary(joined(onScreen));
  /** Never the one from before a change. */
  const report = $derived(written?.of === sharing.shared ? written?.report : undefined);
  // A marked text may be one that a template built, and so in no file.
  const text = $derived(
    marks.texts.reduce((all, marked) => all.replaceAll(marked, PLACEHOLDER), report ? writeUpgradeReport(report) : ''),
  );
  const leaving = $derived(report && { ...defaultScenario(), airflow: UPGRADE_FROM, files: { 'upgrade.md': text } });

  function onMarked() {
    sharing.search();
    void sharing.emptyClipboard();
  }

  let isClosed = false;
  onDestroy(() => {
    isClosed = true;
    worker.stop();
  });
</script>

<Dialog title="Copy the upgrade as Markdown" {onclose}>
  <div class="row">
    <CopyButton {text} disabled={!report} />
    {#if !report && !sharing.problem}<p class="hint">Writing it without any secrets…</p>{/if}
  </div>
  {#if sharing.problem}
    <p class="problem" role="alert">{sharing.problem}</p>
  {:else if report && upgradeSummary(report) !== summaryOnScreen}
    <p class="problem">What is withheld changes some verdicts. On screen, {summaryOnScreen}.</p>
  {/if}
  <Withheld {sharing} onchange={(isTakenBack) => isTakenBack && sharing.emptyClipboard()} />
  <Marking scenario={leaving} onchange={onMarked} />
</Dialog>
