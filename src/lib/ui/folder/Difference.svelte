<script lang="ts">
  import type { Outcome } from '../../airflow/outcome';
  import { markChanges } from '../../assist/changes';
  import { differingLines } from '../../assist/check/differences';
  import { UPGRADE_FROM, UPGRADE_TO } from '../../assist/check/verdicts';
  import { failureText, shorten } from '../../assist/wording';

  /** What the upgrade does to one field. */
  let { name, before, after }: { name: string; before: Outcome; after: Outcome } = $props();

  const MAX_LINES = 3;
  const MAX_MESSAGE = 300;

  const textOf = (outcome: Outcome) =>
    shorten('text' in outcome ? (outcome.masked ?? outcome.text) : failureText(outcome)!, MAX_MESSAGE);

  const sides = $derived.by(() => {
    const lines = 'text' in before && 'text' in after ? differingLines(before, after) : [[], []];
    // Lines that only change places, or texts that only differ in type, have none of their own.
    if (lines.flat().length === 0) return [textOf(before), textOf(after)];
    return lines.map((some) => [...some.slice(0, MAX_LINES), ...(some.length > MAX_LINES ? ['…'] : [])].join('\n'));
  });
  const unsupported = $derived([before, after].find((outcome) => 'unsupported' in outcome));
</script>

{#if unsupported}
  <p><code>{name}</code>: {textOf(unsupported)}</p>
{:else}
  <dl aria-label={name} title={name}>
    {#each sides as text, side (side)}
      <dt>{side === 0 ? UPGRADE_FROM : UPGRADE_TO}</dt>
      <dd class="mono">
        {#each markChanges(text, sides) as part, index (index)}{#if part.isChanged}<mark>
              {part.text}
            </mark>{:else}{part.text}{/if}{/each}
      </dd>
    {/each}
  </dl>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0 10px;
    margin: 0 0 2px;
    font-size: 12.5px;
  }

  dt {
    color: var(--muted);
  }

  dd {
    margin: 0;
    white-space: pre-wrap;
  }

  code {
    font-size: 12.5px;
  }
</style>
