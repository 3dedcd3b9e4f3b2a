<script lang="ts">
  import { tick } from 'svelte';

  interface Props {
    label: string;
    value: string;
    /** By the name of their group. */
    options: Record<string, string[]>;
    /** What to call a value that is none of the options. */
    other: string;
    onchange: (value: string) => void;
  }

  let { label, value, options, other, onchange }: Props = $props();

  let isTyping = $state(false);
  let input = $state<HTMLInputElement>();
  const isListed = $derived(Object.values(options).some((names) => names.includes(value)));

  async function choose(chosen: string) {
    if (chosen) return onchange(chosen);
    isTyping = true;
    await tick();
    input!.select();
  }
</script>

{#if isTyping}
  <input
    class="input"
    bind:this={input}
    aria-label={label}
    spellcheck="false"
    {value}
    oninput={({ currentTarget }) => currentTarget.value.trim() && onchange(currentTarget.value.trim())}
    onblur={() => (isTyping = false)}
  />
{:else}
  <select
    class="input"
    aria-label={label}
    title={label}
    style:flex-basis="{value.length + 4}ch"
    {value}
    onchange={({ currentTarget }) => choose(currentTarget.value)}
  >
    {#if !isListed}<option>{value}</option>{/if}
    {#each Object.entries(options).filter(([, names]) => names.length > 0) as [group, names] (group)}
      <optgroup label={group}>
        {#each names as name (name)}<option>{name}</option>{/each}
      </optgroup>
    {/each}
    <option value="">{other}</option>
  </select>
{/if}

<style>
  .input {
    flex: 1 1 110px;
    width: 0;
    max-width: 260px;
    min-height: 29px;
    padding: 2px 6px;
    text-overflow: ellipsis;
  }
</style>
