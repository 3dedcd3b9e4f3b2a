<script lang="ts">
  import { toFragment } from '../../scenario/link';
  import { PLACEHOLDER } from '../../scenario/scenario';
  import { shareable } from '../../scenario/shareable';
  import Checkbox from '../controls/Checkbox.svelte';
  import CopyButton from '../controls/CopyButton.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { toggled } from '../state/records';

  let { onclose }: { onclose: () => void } = $props();

  /** Some chat tools cut links near this length. */
  const SAFE_LENGTH = 2000;
  const MOCKS = ['variables', 'connections', 'xcoms', 'partitions'] as const;

  const { scenario, reads } = getPlayground();
  let included = $state.raw<string[]>([]);
  const shared = $derived(shareable(scenario, reads, included));
  const unusedCount = $derived(
    MOCKS.reduce(
      (count, field) => count + Object.keys(scenario[field]).length - Object.keys(shared.scenario[field]).length,
      0,
    ),
  );

  let link = $state('');
  let status = $state('');

  async function copyLink(wanted: typeof shared) {
    try {
      const fragment = await toFragment(wanted.scenario);
      if (wanted !== shared) return;
      link = location.origin + location.pathname + fragment;
      await navigator.clipboard.writeText(link);
      status = 'Link copied. The scenario is in the link itself; nothing is uploaded.';
    } catch (error) {
      status = link ? 'The browser did not allow copying. Select the link and copy it.' : (error as Error).message;
    }
  }

  $effect(() => void copyLink(shared));
</script>

<Dialog title="Share" {onclose}>
  <div class="row">
    <input class="input" aria-label="Link" readonly value={link} onfocus={(event) => event.currentTarget.select()} />
    <CopyButton text={link} label="Copy link" disabled={!link} />
  </div>
  <p role="status">{status}</p>
  {#if link.length > SAFE_LENGTH}
    <p class="hint">
      It is {link.length.toLocaleString('en-US')} characters long. Some chat tools cut links at about 2,000.
    </p>
  {/if}
  {#if reads.clock || reads.seed !== undefined}
    <p class="hint">
      It pins the {[reads.clock && 'clock', reads.seed !== undefined && 'random seed']
        .filter(Boolean)
        .join(' and the ')}, so everyone sees this output.
    </p>
  {/if}
  {#if unusedCount > 0}
    <p class="hint">
      It leaves out {unusedCount}
      {unusedCount === 1 ? 'mock' : 'mocks'} that the template neither reads nor names.
    </p>
  {/if}
  {#if shared.labels.length > 0}
    <fieldset class="stack">
      <legend>Secrets withheld</legend>
      <p class="hint">
        The link has <code>{PLACEHOLDER}</code> in their place. Tick one to include its real value, for anyone who gets the
        link to read.
      </p>
      {#each shared.labels as label (label)}
        <Checkbox
          checked={included.includes(label)}
          onchange={(checked) => (included = toggled(included, label, checked))}
        >
          {label}
        </Checkbox>
      {/each}
    </fieldset>
  {/if}
</Dialog>

<style>
  fieldset {
    margin: 4px 0 0;
    padding: 8px 12px 12px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }

  legend {
    font-weight: 600;
  }
</style>
