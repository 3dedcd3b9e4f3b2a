<script lang="ts">
  import type { XCom } from '../../scenario/scenario';
  import TextField from '../controls/TextField.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import MockCard from './MockCard.svelte';

  const playground = getPlayground();
  const { xcoms } = $derived(playground.scenario);

  /** The row whose map index is being mistyped. */
  let badIndex = $state<number>();
  let limit = $state(100);

  const set = (index: number, changes: Partial<XCom>) =>
    playground.update({ xcoms: xcoms.with(index, { ...xcoms[index], ...changes }) });

  function setMapIndex(index: number, text: string) {
    badIndex = /^\s*(-1|\d{0,9})\s*$/.test(text) ? undefined : index;
    if (badIndex === undefined) set(index, { mapIndex: text.trim() ? Number(text) : undefined });
  }
</script>

{#each xcoms.slice(0, limit) as xcom, index (index)}
  <MockCard
    name="XCom {index + 1}"
    isRead={!!playground.answer?.reads.xcoms.has(index)}
    onremove={() => playground.remove(`the XCom of ${xcom.taskId}`, { xcoms: xcoms.toSpliced(index, 1) })}
  >
    {#snippet heading()}
      <TextField label="Pushed by task" value={xcom.taskId} oninput={(text) => set(index, { taskId: text.trim() })} />
    {/snippet}
    <div class="pair">
      <TextField
        label="Key"
        placeholder="return_value"
        value={xcom.key ?? ''}
        oninput={(text) => set(index, { key: text.trim() || undefined })}
      />
      <TextField
        label="Map index"
        placeholder="Not mapped"
        value={String(xcom.mapIndex ?? '')}
        oninput={(text) => setMapIndex(index, text)}
        onblur={() => (badIndex = undefined)}
        problem={badIndex === index ? 'Must be a whole number.' : undefined}
      />
    </div>
    <TextField
      label="Value"
      isMultiline
      placeholder="JSON or a Python literal"
      value={xcom.value}
      oninput={(value) => set(index, { value })}
      problem={playground.problemAt(`xcoms.${index}.value`)}
    />
  </MockCard>
{/each}
<div class="row">
  {#if xcoms.length > limit}<button class="link" onclick={() => (limit += 100)}>Show more</button>{/if}
  <button
    class="link"
    onclick={() => playground.update({ xcoms: [...xcoms, { taskId: 'extract', value: '"value"' }] })}
  >
    + Add XCom
  </button>
</div>
