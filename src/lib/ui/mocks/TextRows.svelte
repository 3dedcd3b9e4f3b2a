<script lang="ts">
  import TextField from '../controls/TextField.svelte';
  import MockRows from './MockRows.svelte';
  import { NOUNS } from './boxes';
  import SecretLock from './SecretLock.svelte';

  let { field, newName }: { field: 'variables' | 'environment'; newName: string } = $props();

  const noun = $derived(NOUNS[field]);
</script>

<MockRows {field} {noun} nameLabel="Name" isInline additions={[{ text: `Add ${noun}`, name: newName, value: '' }]}>
  {#snippet editor(value: string, set)}
    <TextField label="Value" hidesLabel isMultiline placeholder="Value" {value} oninput={set} />
  {/snippet}
  {#snippet below(row)}<SecretLock {field} {row} box="value" />{/snippet}
</MockRows>
