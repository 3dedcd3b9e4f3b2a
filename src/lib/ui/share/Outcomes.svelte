<script lang="ts">
  import { failureText } from '../../assist/wording';
  import type { FullScenario } from '../../scenario/scenario';
  import { getPlayground } from '../state/playground.svelte';
  import type { Answer } from '../worker/answer';

  /** The scenario has its secrets withheld. */
  let { scenario }: { scenario: FullScenario } = $props();

  const MAX_SHOWN = 2000;
  /** How much of what is the same comes before the first difference. */
  const LEAD = 200;

  const playground = getPlayground();

  function textOf({ outcome, fields, problems }: Answer): string {
    if (!outcome) return problems.map(({ field, problem }) => `${field}: ${problem}`).join('\n');
    const shown = (one: typeof outcome) => ('text' in one ? one.text : (failureText(one) ?? ''));
    const given = fields?.filter(({ isUnset }) => !isUnset) ?? [];
    return given.length > 1
      ? given.map(({ name, outcome }) => `${name}: ${shown(outcome)}`).join('\n')
      : shown(outcome);
  }

  async function differences(shared: FullScenario) {
    const { answer, isStale } = playground;
    const { result } = await playground.assistant.ask('answer', shared);
    if (!answer || isStale || !result) return [];
    const yours = textOf(answer);
    const theirs = textOf(result);
    if (yours === theirs) return [];
    let same = 0;
    while (yours[same] === theirs[same]) same++;
    const from = Math.max(same - LEAD, 0);
    const excerpt = (text: string) =>
      (from > 0 ? '…' : '') + text.slice(from, from + MAX_SHOWN) + (text.length > from + MAX_SHOWN ? '…' : '');
    return [
      { title: 'You see', text: excerpt(yours) },
      { title: 'The reader sees', text: excerpt(theirs) },
    ];
  }
</script>

{#await differences(scenario) then outcomes}
  {#if outcomes.length > 0}
    <h3 class="eyebrow">The reader's output differs</h3>
    <div class="pair">
      {#each outcomes as { title, text } (title)}
        <label class="hint">
          {title}
          <textarea class="input" aria-label={title} readonly rows="3" value={text}></textarea>
        </label>
      {/each}
    </div>
  {/if}
{/await}

<style>
  textarea {
    color: var(--text);
    resize: vertical;
  }
</style>
