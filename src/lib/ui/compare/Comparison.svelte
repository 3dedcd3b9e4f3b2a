<script lang="ts">
  import { AIRFLOW_VERSIONS, RELEASES } from '../../airflow/versions/releases';
  import type { Comparison } from '../../assist/comparison';
  import Checkbox from '../controls/Checkbox.svelte';
  import MarkedText from '../controls/MarkedText.svelte';
  import Prose from '../controls/Prose.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import { originOfValue } from '../highlight/highlighter.svelte';
  import { readableInstant } from '../run/wording';
  import { follow } from '../state/assistance.svelte';
  import { getPlayground } from '../state/playground.svelte';

  const OLDER: string[] = AIRFLOW_VERSIONS.slice(0, -2);

  const playground = getPlayground();
  const { airflow: chosen, field, view } = $derived(playground.scenario);
  let comparison = $state.raw<Comparison>();
  follow('compareVersions', (result) => (comparison = result));
</script>

<section class="pane" aria-label="Comparison" data-pending={comparison ? undefined : ''}>
  <div class="pane-bar">
    <span class="hint">Line up by</span>
    <Segmented
      label="Line up by"
      options={[
        { value: 'start' as const, text: 'When the task starts' },
        { value: 'date' as const, text: 'Logical date' },
      ]}
      value={view.compare}
      onchange={(compare) => playground.updateView({ compare })}
    />
    {#if !OLDER.includes(chosen)}
      <Checkbox checked={!!view.compareAll} onchange={(compareAll) => playground.updateView({ compareAll })}>
        Also {OLDER.join(' and ')}
      </Checkbox>
    {/if}
    <span class="hint">The run is the one chosen for {RELEASES[comparison?.leader ?? chosen].name}.</span>
    {#if playground.isStale}<strong class="problem" role="status">
        Stale output. Fix the flagged field to render again.
      </strong>{/if}
  </div>
  {#if comparison}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (It scrolls, so the keyboard must reach it.) -->
    <div class="body" tabindex="0">
      <div class="columns" style:--count={comparison.columns.length}>
        {#each comparison.columns as { airflow, logicalDate, startsAt, type, parts, failure } (airflow)}
          <div role="group" aria-label="Airflow {airflow}">
            <div class="heading">
              <h2 class="row">
                Airflow {RELEASES[airflow].name}
                {#if type}<code class="type">{type}</code>{/if}
              </h2>
              {#if startsAt}
                <p class="hint">
                  Logical date {readableInstant(logicalDate) || 'none'}<br />Starts {readableInstant(startsAt)}
                </p>
              {/if}
            </div>
            <pre
              class={['pane-text', { problem: failure }]}
              data-testid={airflow === chosen ? 'output' : undefined}>{#if failure}{failure}{:else}<MarkedText
                  {parts}
                  origin={originOfValue(type, field)}
                />{/if}</pre>
          </div>
        {/each}
      </div>
      <ul aria-label="Why they differ">
        {#each comparison.reasons as reason, index (index)}
          <li><Prose text={reason} /></li>
        {:else}
          <li class="hint">
            {#if !comparison.isSame}They differ, for a cause that is not known here.{:else if comparison.isWhole}They
              give the same.{:else}Nothing differs in what is simulated.{/if}
          </li>
        {/each}
        {#each comparison.needs as need (need)}<li><Prose text={need} /></li>{/each}
      </ul>
    </div>
  {:else}
    <p class="hint waiting">Comparing…</p>
  {/if}
</section>

<style>
  .pane-bar {
    row-gap: 4px;
    padding-block: 5px;
    font-size: 12.5px;
  }

  /* The reasons go beside the outputs where there is room. The gaps draw the lines between them. */
  .body {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: 1px;
    background: var(--line);
    overflow-y: auto;
  }

  .waiting {
    padding: 14px;
  }

  .columns {
    display: grid;
    flex: 3 1 calc(var(--count) * 340px);
    grid-template-columns: repeat(auto-fit, minmax(240px, 1fr));
    gap: 1px;
  }

  .columns > div {
    background: var(--page);
  }

  .heading {
    margin-bottom: -6px;
    padding: 10px 14px 0;
  }

  h2 {
    font-size: inherit;
  }

  h2 code {
    font-weight: 400;
  }

  ul {
    flex: 1 1 280px;
    min-width: 0;
    margin: 0;
    padding: 10px 14px 10px 28px;
    background: var(--panel);
    font-size: 12.5px;
  }

  li + li {
    margin-top: 5px;
  }
</style>
