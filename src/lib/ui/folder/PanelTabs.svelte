<script lang="ts">
  import { UPGRADE_TO } from '../../assist/check/verdicts';
  import Count from './Count.svelte';
  import type { Folder } from './folder.svelte';

  let { folder, tab, onchoose }: { folder: Folder; tab: string; onchoose: (tab: string) => void } = $props();

  const mistakeCount = $derived(folder.findings.filter(({ level }) => level === 'mistake').length);
  const upgraded = $derived([...folder.upgrades.results.values()].flatMap(({ tasks }) => tasks));
  const affectedCount = $derived(
    upgraded.filter(({ verdict }) => verdict === 'breaks' || verdict === 'changes').length,
  );
</script>

<button class="tab" aria-current={tab === 'Problems'} onclick={() => onchoose('Problems')}>
  Problems <Count count={mistakeCount} isBad />
</button>
<button class="tab" aria-current={tab === 'Upgrade'} onclick={() => onchoose('Upgrade')}>
  Upgrade to {UPGRADE_TO}
  <Count count={affectedCount} />
</button>
