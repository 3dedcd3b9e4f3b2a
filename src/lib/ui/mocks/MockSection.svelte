<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { MockField } from '../../scenario/scenario';
  import Section from '../controls/Section.svelte';
  import { getPlayground } from '../state/playground.svelte';

  interface Props {
    title: string;
    field: MockField;
    /** How many of the names that the render read have no value. */
    unsetCount?: number;
    children: Snippet;
  }

  let { title, field, unsetCount = 0, children }: Props = $props();

  const playground = getPlayground();
  const mocks = $derived(playground.scenario[field]);
  const isEmpty = $derived(
    typeof mocks === 'string' ? /^\s*(\{\s*\})?\s*$/.test(mocks) : Object.keys(mocks).length === 0,
  );
  const readCount = $derived(playground.answer?.reads[field].size ?? 0);
  const status = $derived.by(() => {
    if (unsetCount > 0) return `${readCount} read, ${unsetCount} not set`;
    if (isEmpty) return '';
    return readCount > 0 ? `${readCount} read` : 'not read';
  });
</script>

<Section
  {title}
  {status}
  isRead={!isEmpty && readCount > 0}
  hasProblem={playground.hasProblemIn(field)}
  startsOpen={!isEmpty}
  isWanted={unsetCount > 0}
>
  {@render children()}
</Section>
