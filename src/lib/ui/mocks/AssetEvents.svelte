<script lang="ts">
  import { RELEASES } from '../../airflow/versions/releases';
  import type { AssetEvent } from '../../scenario/scenario';
  import TextField from '../controls/TextField.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import MockCard from './MockCard.svelte';

  const id = $props.id();
  const playground = getPlayground();
  const { assetEvents, airflow } = $derived(playground.scenario);
  const names = $derived(playground.answer?.outline?.assetNames ?? []);
  const label = $derived(RELEASES[airflow].assetWord === 'dataset' ? 'Dataset URI' : 'Asset name or URI');

  let limit = $state(100);

  const set = (index: number, changes: Partial<AssetEvent>) =>
    playground.update({ assetEvents: assetEvents.with(index, { ...assetEvents[index], ...changes }) });

  function add() {
    const unused = names.find((name) => !assetEvents.some(({ asset }) => asset === name));
    playground.update({ assetEvents: [...assetEvents, { asset: unused ?? names[0] ?? 's3://bucket/orders' }] });
  }
</script>

<datalist {id}>
  {#each names as name (name)}<option value={name}></option>{/each}
</datalist>
{#each assetEvents.slice(0, limit) as event, index (index)}
  <MockCard
    name="event {index + 1}"
    isRead={!!playground.answer?.reads.assetEvents.has(index)}
    onremove={() => playground.remove(`the event of ${event.asset}`, { assetEvents: assetEvents.toSpliced(index, 1) })}
  >
    {#snippet heading()}
      <TextField
        {label}
        list={id}
        value={event.asset}
        oninput={(asset) => set(index, { asset })}
        problem={playground.problemAt(`assetEvents.${index}.asset`)}
      />
    {/snippet}
    <TextField
      label="Extra"
      isMultiline
      placeholder="JSON or a Python dict"
      value={event.extra ?? ''}
      oninput={(text) => set(index, { extra: text || undefined })}
      problem={playground.problemAt(`assetEvents.${index}.extra`)}
    />
    <div class="pair">
      <TextField
        label="From DAG"
        placeholder="None"
        value={event.sourceDagId ?? ''}
        oninput={(text) => set(index, { sourceDagId: text.trim() || undefined })}
      />
      <TextField
        label="From task"
        placeholder="None"
        value={event.sourceTaskId ?? ''}
        oninput={(text) => set(index, { sourceTaskId: text.trim() || undefined })}
      />
    </div>
  </MockCard>
{/each}
<div class="row">
  {#if assetEvents.length > limit}<button class="link" onclick={() => (limit += 100)}>Show more</button>{/if}
  <button class="link" onclick={add}>+ Add event</button>
</div>
