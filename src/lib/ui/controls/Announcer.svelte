<script lang="ts">
  import { failureText, shorten, shownText } from '../../assist/wording';
  import { getPlayground } from '../state/playground.svelte';

  /** Longer than the gaps in typing, so that a screen reader is not cut off by each key. */
  const QUIET_MS = 1000;

  const playground = getPlayground();
  let message = $state('');
  let opening: string | undefined;

  const result = $derived.by(() => {
    const outcome = playground.answer?.outcome;
    if (!outcome) return undefined;
    return shorten(
      failureText(outcome) ?? `Output: ${shownText(outcome, playground.scenario) || 'an empty string'}`,
      300,
    );
  });

  $effect(() => {
    // What a page opens with is not news, least of all on a page of twenty embeds.
    opening ??= result;
    if (!result || (result === opening && !message)) return;
    const timer = setTimeout(() => (message = result), QUIET_MS);
    return () => clearTimeout(timer);
  });
</script>

<p class="visually-hidden" role="status" data-testid="announcement">{message}</p>
