<script lang="ts">
  import { MOCK_FIELDS, type Field } from '../../scenario/scenario';
  import Section from '../controls/Section.svelte';
  import LoadProblem from '../mocks/LoadProblem.svelte';
  import LogicalDate from '../run/LogicalDate.svelte';
  import Schedule from '../run/Schedule.svelte';
  import TimeZone from '../run/TimeZone.svelte';
  import { sideControls } from '../state/extras.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import type { Control } from './options';

  const FIELDS_OF: [Control, readonly Field[]][] = [
    ['date', ['logicalDate']],
    ['schedule', ['schedule']],
    ['timezone', ['timezone']],
    ['mocks', MOCK_FIELDS],
  ];

  const playground = getPlayground();
  const fieldsOnScreen = [
    'templateJson',
    ...FIELDS_OF.flatMap(([name, fields]) => (playground.shows(name) ? fields : [])),
  ];
  const problemsOffScreen = $derived(
    playground.problems.filter(({ field }) => !fieldsOnScreen.includes(field.split('.')[0])),
  );
  const readCount = $derived(
    MOCK_FIELDS.reduce((count, field) => count + (playground.answer?.reads[field].size ?? 0), 0),
  );

  $effect(() => {
    if (playground.hasPainted && playground.shows('mocks')) sideControls.load().catch(console.warn);
  });
</script>

<div class="controls">
  {#each problemsOffScreen as { field, problem }, index (index)}
    <p class="problem"><code>{field}</code>: {problem}</p>
  {/each}
  <div class="run">
    {#if playground.shows('date')}<LogicalDate />{/if}
    {#if playground.shows('schedule')}<Schedule />{/if}
    {#if playground.shows('timezone')}<TimeZone />{/if}
  </div>
  {#if playground.shows('mocks')}
    <div class="mocks">
      <Section
        title="Mock data"
        status={readCount > 0 ? `${readCount} read` : 'none read'}
        isRead={readCount > 0}
        hasProblem={playground.hasProblemIn(...MOCK_FIELDS)}
      >
        <div class="sections">
          {#if sideControls.loaded}<sideControls.loaded.Mocks />{:else if sideControls.hasFailed}<LoadProblem />{/if}
        </div>
      </Section>
    </div>
  {/if}
</div>

<style>
  .controls {
    background: var(--panel);
  }

  .problem,
  .run:has(> :global(*)) {
    padding: 8px 14px;
    border-top: 1px solid var(--line);
  }

  .run {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 14px;
  }

  .run > :global(.field) {
    flex: 1 1 200px;
  }

  .run > :global(.field:first-child) {
    flex-basis: 260px;
  }

  @media (min-width: 640px) {
    .run > :global(.field:only-child) {
      grid-template-columns: auto 260px minmax(0, 1fr);
      align-items: center;
      gap: 12px;
    }
  }

  .mocks > :global(details) {
    padding-inline: 14px;
  }

  .sections {
    padding-left: 14px;
  }
</style>
