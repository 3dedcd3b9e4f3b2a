<script lang="ts">
  import { listOperators, popularOperators, type ListedOperator } from '../../airflow/operators/catalog';
  import { whenLoaded } from '../../python/on-demand';
  import type { AirflowVersion } from '../../scenario/scenario';
  import { searchOperators } from './operator-search';

  interface Props {
    airflow: AirflowVersion;
    value: string;
    onchange: (name: string) => void;
  }

  let { airflow, value, onchange }: Props = $props();

  const MAX_SHOWN = 50;
  const id = $props.id();

  let catalog = $state.raw<{ all: ListedOperator[]; popular: string[] }>();
  let isOpen = $state(false);
  /** Undefined until something is typed. */
  let query = $state<string>();
  let active = $state(0);

  const options = $derived.by(() => {
    const name = query?.trim() ?? '';
    const found = catalog ? searchOperators(name, catalog.all, catalog.popular).slice(0, MAX_SHOWN) : [];
    const isOwn = /^\w+$/.test(name) && !found.some((operator) => operator.name.toLowerCase() === name.toLowerCase());
    return [...found, ...(isOwn ? [{ name, provider: 'your own' }] : [])];
  });

  $effect(() => {
    if (!isOpen) return;
    const version = airflow;
    whenLoaded(() => ({
      all: listOperators(version).filter(({ name }) => !name.endsWith('Notifier')),
      popular: popularOperators(version),
    })).then((loaded) => version === airflow && (catalog = loaded), console.warn);
  });

  $effect(() => {
    if (isOpen) document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  });

  function close() {
    isOpen = false;
    query = undefined;
    active = 0;
  }

  function choose(name: string) {
    close();
    onchange(name);
  }

  function onkeydown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && isOpen) active = (active + step + options.length) % (options.length || 1);
    else if (step) isOpen = true;
    else if (event.key === 'Enter' && isOpen && options[active]) choose(options[active].name);
    else if (event.key === 'Escape' && isOpen) close();
    else return;
    event.preventDefault();
  }
</script>

<div class="combobox" style:flex-basis="{value.length + 2}ch">
  <input
    class="input"
    role="combobox"
    aria-label="Operator"
    aria-autocomplete="list"
    aria-controls="{id}-list"
    aria-expanded={isOpen}
    aria-activedescendant={isOpen && options[active] ? `${id}-${active}` : undefined}
    title="Type to search every operator"
    placeholder="Search operators"
    spellcheck="false"
    autocomplete="off"
    autocapitalize="off"
    value={query ?? value}
    onfocus={({ currentTarget }) => currentTarget.select()}
    onclick={() => (isOpen = true)}
    oninput={({ currentTarget }) => {
      query = currentTarget.value;
      active = 0;
      isOpen = true;
    }}
    onblur={close}
    {onkeydown}
  />
  <!-- The press is stopped so that the input keeps the focus, and with it the keys. -->
  <ul
    id="{id}-list"
    role="listbox"
    aria-label="Operators"
    tabindex="-1"
    hidden={!isOpen}
    onmousedown={(event) => event.preventDefault()}
  >
    {#each isOpen ? options : [] as { name, provider }, index (name)}
      <!-- svelte-ignore a11y_click_events_have_key_events -->
      <li id="{id}-{index}" role="option" aria-selected={index === active} onclick={() => choose(name)}>
        <code>{name}</code> <span class="hint">{provider}</span>
      </li>
    {/each}
    {#if isOpen && query === undefined}
      <li role="option" aria-selected="false" aria-disabled="true" class="hint">Type to search all the others.</li>
    {/if}
  </ul>
</div>

<style>
  .combobox {
    position: relative;
    flex: auto;
    width: 0;
    max-width: 300px;
  }

  input {
    min-height: 29px;
    padding: 2px 6px;
    text-overflow: ellipsis;
  }

  ul {
    position: absolute;
    z-index: 5;
    top: 100%;
    left: 0;
    width: min(400px, 100vw - 40px);
    max-height: min(230px, 50vh);
    margin: 4px 0 0;
    padding: 4px 0;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--raised);
    box-shadow: 0 6px 20px #0003;
    list-style: none;
    overflow-y: auto;
  }

  li {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 0 12px;
    padding: 4px 10px;
    overflow-wrap: anywhere;
  }

  li:not([aria-disabled]):hover,
  [aria-selected='true'] {
    background: var(--accent-soft);
    cursor: pointer;
  }
</style>
