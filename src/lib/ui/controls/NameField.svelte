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

  /** The name as it was when typing began. */
  let original: string | undefined;

  function rename(typed: string) {
    original ??= name;
    const wanted = typed.trim();
    const isTaken = wanted !== name && Object.hasOwn(record, wanted);
    refusal = isTaken ? `Another one already has this name, so this one stays ${original}.` : undefined;
    // Each key renames, so a refusal must also take back the letters that led up to it.
    onrename(wanted && !isTaken ? wanted : original);
  }
</script>

<TextField
  {label}
  hidesLabel
  placeholder={label}
  value={name}
  oninput={rename}
  onblur={() => (refusal = original = undefined)}
  problem={refusal ?? problem}
/>
