<script lang="ts" generics="T">
  import { untrack, type ComponentProps } from 'svelte';
  import type { Importable } from '../../scenario/scenario';
  import NamedRows from '../controls/NamedRows.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { rowsToFill } from '../state/secret-boxes';

  type Props = ComponentProps<typeof NamedRows<T>> & { field: Importable | 'partitions' };

  let rows: Props = $props();

  const SHORT_LIST = 20;

  const playground = getPlayground();
  const { field } = $derived(rows);
  const { imported } = $derived(playground.scenario);
  const importedNames = $derived(field === 'partitions' ? undefined : imported[field]);
  const importedCount = $derived(importedNames?.length);
  let search = $state('');
  let limit = $state(SHORT_LIST);

  // Listed again only by a search or an import, so that a row stays while it is being added or renamed.
  const listed = $derived.by(() => {
    void [search, importedCount];
    return untrack(() => Object.keys(playground.scenario[field]));
  });
  const wanted = $derived(search.trim().toLowerCase());
  const matches = $derived(listed.filter((name) => name.toLowerCase().includes(wanted)));
  // From the notes alone, so that a row stays while its secret is being typed.
  const toFill = $derived(rowsToFill(playground.notes, field).slice(0, limit));
  const hidden = $derived.by(() => {
    const alwaysShown = wanted ? [] : [...(playground.answer?.reads[field] ?? []), ...toFill];
    const shown = new Set([...matches.slice(0, limit), ...alwaysShown]);
    return new Set(listed.filter((name) => !shown.has(name)));
  });

  /** An imported value stays secret under its new name. */
  const alongWithRename = (from: string, to: string) =>
    importedNames
      ? { imported: { ...imported, [field]: importedNames.map((name) => (name === from ? to : name)) } }
      : {};
</script>

{#if listed.length > SHORT_LIST || search}
  <input
    class="input"
    type="search"
    aria-label="Search {rows.noun}s"
    placeholder="Search by name"
    bind:value={search}
  />
  <p class="hint" role="status">
    Showing {listed.length - hidden.size} of {(wanted ? matches : listed).length.toLocaleString('en-US')}{wanted
      ? ' that match'
      : ''}.
    {#if matches.length > limit}<button class="link" onclick={() => (limit += 100)}>Show more</button>{/if}
  </p>
{/if}
<NamedRows {...rows} {hidden} {alongWithRename} />
