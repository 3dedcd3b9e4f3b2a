<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    checked: boolean;
    onchange: (checked: boolean) => void;
    children: Snippet;
    disabled?: boolean;
    /** The id of what says more about it. */
    describedBy?: string;
  }

  let { checked, onchange, children, disabled = false, describedBy }: Props = $props();
</script>

<label>
  <input
    type="checkbox"
    {checked}
    {disabled}
    aria-describedby={describedBy}
    onchange={(event) => onchange(event.currentTarget.checked)}
  />
  <span>{@render children()}</span>
</label>

<style>
  label {
    display: flex;
    align-items: start;
    gap: 8px;
    overflow-wrap: anywhere;
  }

  input {
    flex: none;
    margin: 3px 0 0;
    accent-color: var(--accent);
  }
</style>
