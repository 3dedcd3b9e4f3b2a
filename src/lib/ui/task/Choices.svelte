<script lang="ts">
  interface Choice {
    text: string;
    /** Beside the text, in small. */
    badge?: string;
    title?: string;
    isChosen: boolean;
    isPlain?: boolean;
    choose(): void;
  }

  let { label, choices }: { label: string; choices: Choice[] } = $props();

  /** More than this go into a menu. */
  const MAX_BUTTONS = 24;
</script>

{#if choices.length > MAX_BUTTONS}
  <select
    class="input"
    aria-label={label}
    value={choices.findIndex(({ isChosen }) => isChosen)}
    onchange={({ currentTarget }) => choices[currentTarget.selectedIndex].choose()}
  >
    {#each choices as { text, badge }, index (index)}<option value={index}>{text} {badge}</option>{/each}
  </select>
{:else}
  <div role="group" aria-label={label}>
    {#each choices as { text, badge, title, isChosen, isPlain, choose }, index (index)}
      <button class={['button mono', { plain: isPlain }]} aria-pressed={isChosen} {title} onclick={choose}>
        <span>{text}</span>
        {#if badge}<small>{badge}</small>{/if}
      </button>
    {/each}
  </div>
{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 5px;
  }

  .button {
    max-width: 100%;
    min-height: 26px;
    padding: 2px 9px;
    font: 12.5px var(--mono);
  }

  span,
  small {
    overflow: hidden;
    text-overflow: ellipsis;
  }

  small {
    font-size: 11.5px;
  }

  .plain {
    border-style: dashed;
    color: var(--muted);
  }

  [aria-pressed='true'] {
    border: 1px solid var(--accent);
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
