<script lang="ts">
  import type { Snippet } from 'svelte';

  let { checked, onchange, children }: { checked: boolean; onchange: (checked: boolean) => void; children: Snippet } =
    $props();
</script>

<label>
  <input type="checkbox" {checked} onchange={(event) => onchange(event.currentTarget.checked)} />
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
