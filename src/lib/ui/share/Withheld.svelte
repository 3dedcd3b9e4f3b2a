<script lang="ts">
  import { PLACEHOLDER } from '../../scenario/scenario';
  import { textsOf } from '../../scenario/texts';
  import { isIncluded, type Outgoing, type Secret } from '../../scenario/withholding';
  import Checkbox from '../controls/Checkbox.svelte';
  import { toggled } from '../state/records';
  import { clipboard } from './clipboard.svelte';
  import Pages from './Pages.svelte';
  import type { Sharing } from './sharing.svelte';

  /** `onchange` is called inside the click, and told whether a secret was taken back. */
  let { sharing, onchange }: { sharing: Sharing<Outgoing>; onchange: (isTakenBack: boolean) => void } = $props();

  const AROUND = 40;
  const MAX_VALUE_SHOWN = 2000;
  const MANY = 8;

  const id = $props.id();
  let wanted = $state('');
  const secrets = $derived(sharing.outgoing?.secrets ?? []);
  const texts = $derived(sharing.outgoing ? textsOf(sharing.outgoing.scenario) : []);
  const included = $derived(new Set(sharing.included));
  const listed = $derived(secrets.filter(({ label }) => label.toLowerCase().includes(wanted.trim().toLowerCase())));

  function contextOf({ textIndex, spans }: Secret) {
    const { text } = texts[textIndex];
    const { start } = spans[0];
    const { end } = spans[spans.length - 1];
    const hidden = end - start - MAX_VALUE_SHOWN;
    return {
      before: text.slice(Math.max(start - AROUND, 0), start).replace(/^[^]*\n\s*/, ''),
      value:
        hidden > 0
          ? `${text.slice(start, start + MAX_VALUE_SHOWN)}… and ${hidden} more characters`
          : text.slice(start, end),
      after: text.slice(end, end + AROUND).split('\n', 1)[0],
    };
  }

  function include(labels: string[], isTicked: boolean) {
    sharing.included = labels;
    sharing.clipboardState = undefined;
    onchange(!isTicked);
  }
</script>

{#if secrets.length > 0}
  <fieldset class="stack">
    <legend>Secrets withheld</legend>
    <p class="hint">
      <code>{PLACEHOLDER}</code> stands in their place, or 0 for a number. Tick one to include its real value, for anyone
      who gets this to read.
    </p>
    {#if secrets.length > MANY}
      <input
        class="input"
        type="search"
        aria-label="Find a withheld value"
        placeholder="Find by name"
        bind:value={wanted}
      />
    {/if}
    {#if secrets.length > 3 && !wanted}
      <Checkbox
        checked={secrets.every((secret) => isIncluded(secret, included))}
        onchange={(checked) => include(checked ? secrets.map(({ label }) => label) : [], checked)}
      >
        <strong>All {secrets.length.toLocaleString('en-US')}</strong>
      </Checkbox>
    {/if}
    <Pages items={listed} label="Withheld values">
      {#snippet row(secret, index)}
        {const { before, value, after } = $derived(contextOf(secret))}
        <div>
          <Checkbox
            checked={isIncluded(secret, included)}
            disabled={secret.copyOf !== undefined && included.has(secret.copyOf)}
            describedBy="{id}-{index}"
            onchange={(checked) => include(toggled(sharing.included, secret.label, checked), checked)}
          >
            {secret.label}
          </Checkbox>
          <code id="{id}-{index}" class="context">{before}<mark>{value}</mark>{after}</code>
        </div>
      {/snippet}
    </Pages>
  </fieldset>
{/if}
{#if sharing.clipboardState === 'emptied' && clipboard.text === ''}
  <p class="hint" role="status">The clipboard was emptied, in case it held that secret.</p>
{:else if sharing.clipboardState === 'stuck' && clipboard.text === undefined}
  <p class="problem" role="alert">
    The browser did not allow a change to the clipboard, which may still hold that secret.
  </p>
{/if}

<style>
  fieldset {
    min-width: 0;
    margin: 4px 0 0;
    padding: 8px 12px 12px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  legend {
    font-weight: 600;
  }

  .context {
    display: block;
    margin: 2px 0 0 25px;
    color: var(--muted);
    font-size: 12px;
    overflow-wrap: anywhere;
  }

  mark {
    background: var(--note-soft);
    color: var(--note);
  }
</style>
