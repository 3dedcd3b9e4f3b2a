<script lang="ts">
  import { toFragment } from '../../scenario/link';
  import { shareable } from '../../scenario/shareable';
  import CopyButton from '../controls/CopyButton.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import Snippets from '../embed/Snippets.svelte';
  import Report from '../share/Report.svelte';
  import Reproduction from '../share/Reproduction.svelte';
  import Withheld from '../share/Withheld.svelte';
  import { getPlayground } from '../state/playground.svelte';

  let { onclose }: { onclose: () => void } = $props();

  /** Some chat tools cut links near this length. */
  const SAFE_LENGTH = 2000;
  const FORMS = ['Link', 'Embed', 'Bug report', 'DAG file'] as const;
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

  let form = $state<(typeof FORMS)[number]>('Link');
  let written = $state.raw<{ of: typeof shared; link: string }>();
  /** Never the link from before a secret was unticked. */
  const link = $derived(written?.of === shared ? written.link : '');
  let status = $state('');

  async function writeLink(of: typeof shared) {
    const fragment = await toFragment(of.scenario).catch((error: Error) => void (status = error.message));
    if (of !== shared) return;
    written = { of, link: fragment ? location.origin + location.pathname + fragment : '' };
    if (!fragment) return;
    status = '';
    if (form !== 'Link') return;
    try {
      await navigator.clipboard.writeText(link);
      status = 'Link copied. The scenario is in the link itself; nothing is uploaded.';
    } catch {
      status = 'The browser did not allow copying. Select the link and copy it.';
    }
  }

  $effect(() => void writeLink(shared));
</script>

<Dialog title="Share" {onclose}>
  <Segmented
    label="Share as"
    options={FORMS.map((value) => ({ value, text: value }))}
    value={form}
    onchange={(value) => (form = value)}
  />
  {#if form === 'Link'}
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
  {:else if form === 'Embed'}
    <Snippets scenario={shared.scenario} {link} />
  {:else if form === 'DAG file'}
    <Reproduction scenario={shared.scenario} />
  {:else if written?.of === shared}
    <Report scenario={shared.scenario} {link} />
  {/if}
  {#if form !== 'DAG file' && (reads.clock || reads.seed !== undefined)}
    <p class="hint">
      It pins the {[reads.clock && 'clock', reads.seed !== undefined && 'random seed']
        .filter(Boolean)
        .join(' and the ')}, so everyone sees this output.
    </p>
  {/if}
  {#if unusedCount > 0}
    <p class="hint">
      It leaves out {unusedCount.toLocaleString('en-US')}
      {unusedCount === 1 ? 'mock' : 'mocks'} that the template neither reads nor names.
    </p>
  {/if}
  {#if scenario.python || scenario.dagFile}
    <p class="hint">Secrets in Python are found by name. Look it over for any under an innocent one.</p>
  {/if}
  <Withheld labels={shared.labels} bind:included />
</Dialog>
