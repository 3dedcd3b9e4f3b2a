<script lang="ts">
  import type { Status } from '../../assist/check/report';

  /** No status means that the check has not come to it yet. */
  let { status }: { status?: Status } = $props();

  const SIGNS = { fine: '✓', failing: '✕', 'not simulated': '?' };
  const label = $derived(status ?? 'not checked yet');
</script>

<span role="img" aria-label={label} title={label} data-status={status}>{status ? SIGNS[status] : '…'}</span>

<style>
  span {
    flex: none;
    width: 13px;
    color: var(--muted);
    font-size: 12.5px;
    font-weight: 400;
    text-align: center;
  }

  [data-status='fine'] {
    color: var(--good);
  }

  [data-status='failing'] {
    color: var(--bad);
  }

  [data-status='not simulated'] {
    color: var(--note);
    font-weight: 600;
  }
</style>
