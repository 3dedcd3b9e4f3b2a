<script lang="ts">
  import { toFragment } from '../../scenario/link';
  import type { FullScenario } from '../../scenario/scenario';
  import Checkbox from '../controls/Checkbox.svelte';
  import CopyButton from '../controls/CopyButton.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import Snippets from '../embed/Snippets.svelte';
  import { clipboard } from '../share/clipboard.svelte';
  import Marking from '../share/Marking.svelte';
  import Outcomes from '../share/Outcomes.svelte';
  import Report from '../share/Report.svelte';
  import Reproduction from '../share/Reproduction.svelte';
  import { Sharing } from '../share/sharing.svelte';
  import Withheld from '../share/Withheld.svelte';
  import { getPlayground } from '../state/playground.svelte';

  let { onclose }: { onclose: () => void } = $props();

  /** Some chat tools cut links near this length. */
  const SAFE_LENGTH = 2000;
  const FORMS = ['Link', 'Embed', 'Bug report', 'DAG file'] as const;

  const playground = getPlayground();
  let form = $state<(typeof FORMS)[number]>('Link');
  let unusedMocks = $state(false);
  const sharing = new Sharing(async (marked) => {
    await playground.rendered();
    return playground.assistant.ask('outgoingScenario', playground.scenario, playground.reads, { marked, unusedMocks });
  });
  const { shared, outgoing } = $derived(sharing);
  const pinned = $derived(
    [playground.reads.clock && 'clock', playground.reads.seed !== undefined && 'random seed'].filter(Boolean),
  );

  let written = $state.raw<{ of: FullScenario; link: string; problem?: string }>();
  /** Never the link from before a change. */
  const current = $derived(written?.of === shared ? written : undefined);
  const link = $derived(current?.link ?? '');
  const problem = $derived(sharing.problem ?? current?.problem);
  let refused = $state.raw<string>();
  const status = $derived.by(() => {
    if (link && clipboard.text === link) return 'Link copied. The scenario is in the link itself; nothing is uploaded.';
    return link && refused === link
      ? 'The browser did not allow copying. Press Copy link, or select the link and copy it.'
      : '';
  });

  async function writeLink(): Promise<string> {
    const of = await sharing.settled();
    if (!of) throw new Error(sharing.problem);
    const result = await toFragment(of).then(
      (fragment) => ({ of, link: location.origin + location.pathname + fragment }),
      ({ message }: Error) => ({ of, link: '', problem: message }),
    );
    if (of === sharing.shared) written = result;
    return result.link;
  }

  /** Called inside the click that opened the dialog or changed it, which is the only time that Safari allows copying. */
  async function update(isTakenBack = false) {
    const next = writeLink().catch(() => '');
    if (form !== 'Link') return isTakenBack ? sharing.emptyClipboard() : undefined;
    // Where no link can be made, the clipboard is emptied only if it may hold what was taken back.
    const isCopied = await clipboard.write(next.then((text) => (text || isTakenBack ? text : Promise.reject())));
    if (isCopied) return;
    refused = await next;
    if (isTakenBack) sharing.clipboardState = 'stuck';
  }

  function searchAgain() {
    sharing.search();
    void update(true);
  }

  function onMarked() {
    // The address bar may hold the marked text.
    playground.update({});
    searchAgain();
  }

  void update();
</script>

<svelte:window onblur={clipboard.forget} oncopy={clipboard.forget} oncut={clipboard.forget} />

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
    <Snippets scenario={shared} {link} />
  {:else if form === 'DAG file' && shared}
    <Reproduction scenario={shared} />
  {:else if form === 'Bug report' && current}
    <Report scenario={current.of} {link} />
  {/if}
  {#if problem && form !== 'DAG file'}<p class="problem" role="alert">{problem}</p>{/if}
  {#if form !== 'DAG file' && pinned.length > 0}
    <p class="hint">It pins the {pinned.join(' and the ')}, so everyone sees this output.</p>
  {/if}
  <Withheld {sharing} onchange={update} />
  {#if shared}<Outcomes scenario={shared} />{/if}
  <Marking scenario={shared} onchange={onMarked} />
  {#if outgoing?.unusedCount}
    <Checkbox checked={unusedMocks} onchange={(checked) => ((unusedMocks = checked), searchAgain())}>
      Include {outgoing.unusedCount.toLocaleString('en-US')}
      {outgoing.unusedCount === 1 ? 'mock' : 'mocks'} that the template neither reads nor names
    </Checkbox>
  {/if}
</Dialog>

<style>
  [role='status'] {
    min-height: 1lh;
  }
</style>
