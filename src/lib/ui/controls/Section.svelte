<script lang="ts">
  import { untrack, type Snippet } from 'svelte';

  interface Props {
    title: string;
    status: string;
    isRead?: boolean;
    hasProblem?: boolean;
    startsOpen?: boolean;
    /** It unfolds when this becomes true. */
    isWanted?: boolean;
    children: Snippet;
  }

  let {
    title,
    status,
    isRead = false,
    hasProblem = false,
    startsOpen = false,
    isWanted = false,
    children,
  }: Props = $props();

  let open = $state(untrack(() => startsOpen));

  // Derived, so that a section which was folded by hand stays so while nothing changes.
  const needsAttention = $derived(hasProblem || isWanted);

  $effect(() => {
    if (needsAttention) open = true;
  });
</script>

<details bind:open data-section={title}>
  <summary>
    {title}
    <span class={['status', { read: isRead, problem: hasProblem }]}>{hasProblem ? 'needs a fix' : status}</span>
  </summary>
  <div class="stack">{@render children()}</div>
</details>

<style>
  details {
    border-top: 1px solid var(--line);
  }

  summary {
    padding: 8px 0;
    font-weight: 500;
    cursor: pointer;
  }

  /* Holds the floating status when it wraps, which would otherwise take the width of the contents below. */
  summary::after {
    content: '';
    display: block;
    clear: both;
  }

  summary::marker {
    color: var(--muted);
    font-size: 11px;
  }

  .status {
    float: right;
    color: var(--muted);
    font-size: 12.5px;
    font-weight: 400;
    line-height: 19px;
  }

  .read {
    color: var(--good);
  }

  .read:not(.problem)::before {
    content: '● ' / '';
  }

  .problem {
    color: var(--bad);
  }

  div {
    padding: 2px 0 12px;
  }
</style>
