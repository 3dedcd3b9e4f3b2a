<script lang="ts">
  import type { Snippet } from 'svelte';
  import Section from '../controls/Section.svelte';
  import { getPlayground } from '../state/playground.svelte';

  interface Props {
    title: string;
    field: 'params' | 'conf' | 'variables' | 'connections' | 'xcoms' | 'partitions';
    children: Snippet;
  }

  let { title, field, children }: Props = $props();

  const playground = getPlayground();
  const mocks = $derived(playground.scenario[field]);
  const isEmpty = $derived(
    typeof mocks === 'string' ? /^\s*(\{\s*\})?\s*$/.test(mocks) : Object.keys(mocks).length === 0,
  );
  const readCount = $derived(playground.answer?.reads[field].size ?? 0);
  const status = $derived(isEmpty ? 'empty' : readCount > 0 ? `${readCount} read` : 'not read');
</script>

<Section
  {title}
  {status}
  isRead={!isEmpty && readCount > 0}
  hasProblem={playground.hasProblemIn(field)}
  startsOpen={!isEmpty}
>
  {@render children()}
</Section>
