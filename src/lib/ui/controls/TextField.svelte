<script lang="ts">
  import type { Snippet } from 'svelte';
  import { withEdit } from '../editor/line-ends';

  interface Props {
    label: string;
    value: string;
    oninput: (text: string) => void;
    hidesLabel?: boolean;
    isMultiline?: boolean;
    placeholder?: string;
    hint?: string;
    problem?: string;
    /** The id of a datalist of suggestions. */
    list?: string;
    onfocus?: () => void;
    onblur?: () => void;
    /** Buttons at the end of the box. */
    children?: Snippet;
  }

  let {
    label,
    value,
    oninput,
    hidesLabel,
    isMultiline,
    placeholder,
    hint,
    problem,
    list,
    onfocus,
    onblur,
    children,
  }: Props = $props();

  const id = $props.id();
  // The owner may tidy the value, which must not happen under the caret.
  let typed = $state<string>();
  const shown = $derived(typed ?? value);

  const attributes = $derived({
    id,
    class: 'input',
    value: shown,
    placeholder,
    spellcheck: false,
    autocomplete: 'off' as const,
    autocapitalize: 'off' as const,
    'aria-invalid': !!problem,
    'aria-describedby': problem || hint ? `${id}-note` : undefined,
    onfocus,
    oninput(event: { currentTarget: { value: string } }) {
      typed = event.currentTarget.value;
      oninput(withEdit(value, typed));
    },
    onblur() {
      typed = undefined;
      onblur?.();
    },
  });
</script>

<div class="field">
  <label for={id} class={{ 'visually-hidden': hidesLabel }}>{label}</label>
  <div class={['box', { 'has-buttons': children }]}>
    {#if isMultiline}
      <textarea {...attributes} rows={Math.min(shown.split('\n', 12).length, 12)}></textarea>
    {:else}
      <input {...attributes} {list} />
    {/if}
    {#if children}<span class="buttons">{@render children()}</span>{/if}
  </div>
  {#if problem || hint}
    <p id="{id}-note" class={problem ? 'problem' : 'hint'}>{problem ?? hint}</p>
  {/if}
</div>

<style>
  .field {
    position: relative;
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 4px;
  }

  label {
    font-weight: 500;
  }

  .box {
    position: relative;
  }

  textarea {
    max-height: 250px;
    field-sizing: content;
    resize: vertical;
  }

  .has-buttons input {
    padding-right: 82px;
  }

  .buttons {
    position: absolute;
    inset: 1px 3px 1px auto;
    display: flex;
    align-items: center;
  }
</style>
