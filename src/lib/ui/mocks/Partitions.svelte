<script lang="ts">
  import type { FullScenario } from '../../scenario/scenario';
  import TextField from '../controls/TextField.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import MockRows from './MockRows.svelte';

  type Partitions = FullScenario['partitions'][string];

  const playground = getPlayground();

  function asLines(partitions: Partitions): string {
    if (typeof partitions === 'string') return partitions;
    const fitsOnLines = !partitions.some((partition) => /[/\n]/.test(Object.entries(partition).join()));
    if (!fitsOnLines) return JSON.stringify(partitions);
    return partitions
      .map((partition) =>
        Object.entries(partition)
          .map((pair) => pair.join('='))
          .join('/'),
      )
      .join('\n');
  }
</script>

<MockRows
  field="partitions"
  noun="table"
  nameLabel="schema.table"
  additions={[{ text: 'Add table', name: 'default.table', value: '' as Partitions }]}
>
  {#snippet editor(value: Partitions, set, name)}
    <TextField
      label="Partitions, one a line"
      isMultiline
      placeholder="ds=2024-01-14/region=eu"
      value={asLines(value)}
      oninput={set}
      problem={playground.problemAt(`partitions.${name}`)}
    />
  {/snippet}
</MockRows>
