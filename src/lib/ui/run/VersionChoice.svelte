<script lang="ts">
  import { RELEASES, type AirflowVersion } from '../../airflow/versions/releases';
  import Segmented from '../controls/Segmented.svelte';
  import { getPlayground } from '../state/playground.svelte';

  let { versions, canCompare }: { versions: readonly AirflowVersion[]; canCompare: boolean } = $props();

  const COMPARE = { value: 'Compare', text: 'Compare', title: 'The versions side by side' } as const;

  const playground = getPlayground();
  const { airflow, view } = $derived(playground.scenario);
  const options = $derived(versions.map((value) => ({ value, text: value, title: `Airflow ${RELEASES[value].name}` })));

  function choose(choice: AirflowVersion | 'Compare') {
    if (choice !== 'Compare') playground.update({ airflow: choice });
    playground.updateView({ compare: choice === 'Compare' ? 'start' : undefined });
  }
</script>

<Segmented
  label="Airflow version"
  options={canCompare ? [...options, COMPARE] : options}
  value={canCompare && view.compare ? 'Compare' : airflow}
  onchange={choose}
/>
