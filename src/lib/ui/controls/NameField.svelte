<script lang="ts">
  import TextField from './TextField.svelte';

  interface Props {
    label: string;
    name: string;
    record: Record<string, unknown>;
    onrename: (name: string) => void;
    problem?: string;
  }

  let { label, name, record, onrename, problem }: Props = $props();

  let refusal = $state<string>();

  function rename(typed: string) {
    const wanted = typed.trim();
    const isTaken = wanted !== name && Object.hasOwn(record, wanted);
    refusal = isTaken ? 'Another one already has this name.' : undefined;
    if (wanted && !isTaken) onrename(wanted);
  }
</script>

<TextField
  {label}
  hidesLabel
  placeholder={label}
  value={name}
  oninput={rename}
  onblur={() => (refusal = undefined)}
  problem={refusal ?? problem}
/>
