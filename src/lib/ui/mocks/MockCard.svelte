<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    /** Such as `XCom 1`. */
    name: string;
    isRead: boolean;
    onremove: () => void;
    heading: Snippet;
    children: Snippet;
  }

  let { name, isRead, onremove, heading, children }: Props = $props();
</script>

<div role="group" aria-label={name} class="stack" data-read={isRead}>
  <div class="row">
    {@render heading()}
    <button class="icon" aria-label="Remove {name}" data-once onclick={onremove}>×</button>
  </div>
  {@render children()}
</div>

<style>
  [role='group'] {
    gap: 6px;
    padding: 8px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    font-size: 12.5px;
  }

  [role='group'] .row {
    align-items: end;
    gap: 4px;
  }
</style>
