<script lang="ts" generics="T">
  import { tick, type Snippet } from 'svelte';
  import type { Scenario } from '../../scenario/scenario';
  import { renamed, unusedName, without } from '../state/records';
  import { getPlayground } from '../state/playground.svelte';
  import { withRowRenamed } from '../state/secret-boxes';
  import NameField from './NameField.svelte';

  interface Props {
    field: 'variables' | 'connections' | 'environment' | 'partitions' | 'settings';
    /** What one row is, in lower case. */
    noun: string;
    nameLabel: string;
    /** The buttons that add a row, each with the new row's name and value. */
    additions: { text: string; name: string; value: T }[];
    /** Whether a row's value fits beside its name. */
    isInline?: boolean;
    /** Rows that a search or a long list leaves out. */
    hidden?: ReadonlySet<string>;
    /** What else changes when a row gets another name. */
    alongWithRename?: (from: string, to: string) => Scenario;
    editor: Snippet<[value: T, set: (value: T) => void, name: string]>;
    /** Goes under an inline row, across its width. */
    below?: Snippet<[name: string]>;
  }

  let { field, noun, nameLabel, additions, isInline = false, hidden, alongWithRename, editor, below }: Props = $props();

  const MAX_INLINE = 13;

  const playground = getPlayground();
  const record = $derived(playground.scenario[field] as Record<string, T>);
  let list: HTMLElement;

  // An object lists names such as "2" first, which would move a row while its name is being typed.
  let typedOrder = $state.raw<string[]>([]);
  const names = $derived(
    [...new Set([...typedOrder.filter((name) => Object.hasOwn(record, name)), ...Object.keys(record)])].filter(
      (name) => !hidden?.has(name),
    ),
  );

  const isRead = (name: string) => field !== 'settings' && !!playground.answer?.reads[field].has(name);

  const set = (name: string, value: T) => playground.update({ [field]: { ...record, [name]: value } });

  function rename(from: string, to: string) {
    typedOrder = names.map((name) => (name === from ? to : name));
    // The notes go with the same edit, or a kept secret would be stored as locked in between.
    if (field !== 'partitions' && field !== 'settings' && from !== to)
      playground.notes = { ...playground.notes, ...withRowRenamed(playground.notes, field, from, to) };
    playground.update({ [field]: renamed(record, from, to), ...alongWithRename?.(from, to) });
  }

  async function add(stem: string, value: T) {
    set(unusedName(record, stem), value);
    await tick();
    const input = list.querySelector<HTMLInputElement>('[role=group]:last-child input');
    input?.focus();
    input?.select();
  }

  /** What would not fit beside each other takes a whole line each. */
  const needsRoom = (name: string) => name.length > MAX_INLINE || `${record[name]}`.length > MAX_INLINE;
</script>

<div class="stack" bind:this={list} hidden={names.length === 0}>
  {#each names as name, index (index)}
    <div
      role="group"
      aria-label="{noun} {name}"
      class={isInline ? ['inline', { roomy: needsRoom(name) }] : 'card'}
      data-read={isRead(name)}
      title={isRead(name) ? 'This render read it' : undefined}
    >
      <NameField label={nameLabel} {name} {record} onrename={(to) => rename(name, to)} />
      <div class="value stack">{@render editor(record[name], (value) => set(name, value), name)}</div>
      <button
        class="icon"
        aria-label="Remove {noun} {name}"
        onclick={() => playground.remove(`${noun} ${name}`, { [field]: without(record, name) })}
      >
        ×
      </button>
      {@render below?.(name)}
    </div>
  {/each}
</div>
<div class="row additions">
  {#each additions as { text, name, value } (text)}
    <button class="link" onclick={() => add(name, value)}>+ {text}</button>
  {/each}
</div>

<style>
  [hidden] {
    display: none;
  }

  [role='group'] {
    display: grid;
    align-items: start;
    gap: 6px 4px;
  }

  .inline {
    grid-template-columns: minmax(0, 1fr) minmax(0, 1.1fr) auto;
  }

  .roomy {
    grid-template-columns: minmax(0, 1fr) 0 auto;
    padding-bottom: 6px;
  }

  .roomy .value {
    grid-area: 2 / 1 / 3 / 4;
  }

  .roomy .icon {
    grid-area: 1 / 3;
  }

  .card {
    grid-template-columns: minmax(0, 1fr) auto;
    padding: 8px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  .card .value {
    grid-area: 2 / 1 / 3 / 3;
    gap: 6px;
    font-size: 12.5px;
  }

  .additions {
    gap: 16px;
  }
</style>
