<script lang="ts">
  import type { Destination, Imported, MockFile } from '../../exchange/import';
  import { MAX_FILE_SIZE } from '../../exchange/import/entries';
  import { IMPORTABLE, type Importable } from '../../scenario/scenario';
  import Dialog from '../controls/Dialog.svelte';
  import TextField from '../controls/TextField.svelte';
  import { refusalOf } from '../share/replies';
  import { getPlayground } from '../state/playground.svelte';

  let { field, onclose }: { field: Importable; onclose: () => void } = $props();

  const EXAMPLES = {
    variables: 'AIRFLOW_VAR_BUCKET=lake',
    connections: 'AIRFLOW_CONN_WAREHOUSE=postgres://db.example.com/sales',
    environment: 'ENV=prod',
  };

  const NOUNS: Record<Destination, string> = {
    variables: 'variable',
    connections: 'connection',
    environment: 'environment variable',
    settings: 'Airflow setting',
  };

  const playground = getPlayground();
  const { scenario } = $derived(playground);
  const earlier = $derived(new Set(scenario.imported[field]?.filter((name) => Object.hasOwn(scenario[field], name))));
  let picker = $state<HTMLInputElement>();
  let pasted = $state('');
  let isReading = $state(false);
  let problem = $state<string>();
  let done = $state.raw<{ summary: string; notes: string[] }>();

  const counted = (count: number, kind: Destination) =>
    `${count.toLocaleString('en-US')} ${NOUNS[kind]}${count === 1 ? '' : 's'}`;

  function summaryOf({ counts }: Imported): string {
    const kinds = [...IMPORTABLE, 'settings'] as const;
    const added = kinds.filter((kind) => counts[kind] > 0).map((kind) => counted(counts[kind], kind));
    return `Imported ${new Intl.ListFormat('en-GB').format(added) || 'nothing'}${counts.replaced > 0 ? `, replacing ${counts.replaced.toLocaleString('en-US')}` : ''}.`;
  }

  async function read(content: MockFile['content'], name?: string) {
    [isReading, problem, done] = [true, undefined, undefined];
    const before = scenario;
    const reply = await playground.assistant.ask('importMocks', before, { kind: field, content, name });
    isReading = false;
    // The dialog may have been closed, and the scenario edited, while a large file was read.
    if (playground.scenario !== before) return void (problem = 'The scenario changed meanwhile. Try again.');
    if (!reply.result) return void (problem = `${name ? `${name}: ` : ''}${refusalOf(reply)} Nothing was changed.`);
    done = { summary: summaryOf(reply.result), notes: reply.result.notes };
    playground.overwrite(done.summary, reply.result.changes);
    if (done.notes.length === 0) onclose();
  }

  async function open(file?: File) {
    if (!file) return;
    // One byte past the limit is enough for the refusal.
    const bytes = await file
      .slice(0, MAX_FILE_SIZE + 1)
      .arrayBuffer()
      .catch(() => undefined);
    if (picker) picker.value = '';
    if (bytes) await read(new Uint8Array(bytes), file.name);
    else problem = `${file.name} could not be read. Nothing was changed.`;
  }

  function takeFiles(event: DragEvent) {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === 'drop') void open(event.dataTransfer.files[0]);
  }

  function removeEarlier() {
    const kept = Object.entries(scenario[field]).filter(([name]) => !earlier.has(name));
    playground.remove(counted(earlier.size, field), {
      [field]: Object.fromEntries(kept),
      imported: { ...scenario.imported, [field]: [] },
    });
    onclose();
  }
</script>

<svelte:window ondragovercapture={takeFiles} ondropcapture={takeFiles} />

<Dialog title="Import {NOUNS[field]}s" {onclose}>
  {#if field === 'environment'}
    <p>
      Open or drop a <code>.env</code> file. Its <code>AIRFLOW_VAR_*</code> and <code>AIRFLOW_CONN_*</code> lines become variables
      and connections.
    </p>
  {:else}
    <p>
      Open or drop what <code>airflow {field} export</code> writes, as JSON, YAML or .env, or a file of
      <code>AIRFLOW_VAR_*</code> and <code>AIRFLOW_CONN_*</code> lines.
    </p>
  {/if}
  <div class="row">
    <button class="button primary" onclick={() => picker?.click()}>Choose a file</button>
    <input type="file" hidden bind:this={picker} onchange={(event) => open(event.currentTarget.files?.[0])} />
  </div>
  <TextField
    label="Or paste it"
    isMultiline
    placeholder={EXAMPLES[field]}
    value={pasted}
    oninput={(text) => (pasted = text)}
  />
  <div class="row actions">
    <button class="button" disabled={!pasted.trim()} onclick={() => read(pasted)}>Import the text</button>
    {#if earlier.size > 0 && !done}
      <button class="link" onclick={removeEarlier}>Remove {counted(earlier.size, field)} imported before</button>
    {/if}
  </div>
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
  <div role="status">
    {#if isReading}Reading…{/if}
    {#if done}
      <strong>{done.summary}</strong>
      <ul>
        {#each done.notes as note (note)}<li>{note}</li>{/each}
      </ul>
    {/if}
  </div>
  <p class="hint">Nothing is uploaded. Links, reports and downloads withhold imported values until you tick them.</p>
</Dialog>

<style>
  .actions {
    flex-wrap: wrap;
    justify-content: space-between;
  }

  ul {
    margin: 4px 0 0;
    padding-left: 18px;
    overflow-wrap: anywhere;
  }
</style>
