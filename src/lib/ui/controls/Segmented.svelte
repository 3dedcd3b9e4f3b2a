<script lang="ts" generics="T">
  interface Props {
    label: string;
    options: { value: T; text: string; title?: string; disabled?: boolean }[];
    value: T;
    onchange: (value: T) => void;
  }

  let { label, options, value, onchange }: Props = $props();

  const name = $props.id();
</script>

<div role="radiogroup" aria-label={label}>
  {#each options as option (option.value)}
    <label title={option.title}>
      <input
        type="radio"
        {name}
        checked={option.value === value}
        disabled={option.disabled}
        onchange={() => onchange(option.value)}
      />
      {option.text}
    </label>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex-wrap: wrap;
    justify-self: start;
    padding: 2px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--sunken);
  }

  label {
    position: relative;
    padding: 3px 0.65em;
    border-radius: 5px;
    color: var(--muted);
    white-space: nowrap;
  }

  label:has(:checked) {
    background: var(--raised);
    box-shadow: 0 1px 2px #0002;
    color: var(--text);
    font-weight: 600;
  }

  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }

  label:has(:disabled) {
    opacity: 0.5;
  }

  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    opacity: 0;
  }

  input:enabled {
    cursor: pointer;
  }
</style>
