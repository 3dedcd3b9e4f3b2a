<script lang="ts">
  import TextField from '../controls/TextField.svelte';
  import { getPlayground } from '../state/playground.svelte';

  const playground = getPlayground();
  const zoneList = $props.id();
  let zoneNames = $state.raw<string[]>([]);
  const loadZones = async () => (zoneNames = (await import('../../python/recorded/zone-names.json')).default.names);
</script>

<TextField
  label="Time zone"
  value={playground.scenario.timezone}
  oninput={(timezone) => playground.update({ timezone })}
  onfocus={loadZones}
  list={zoneList}
  problem={playground.problemAt('timezone')}
/>
<datalist id={zoneList}>
  {#each zoneNames as name (name)}<option value={name}></option>{/each}
</datalist>
