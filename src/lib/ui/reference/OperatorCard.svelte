<script lang="ts">
  import { resolve } from '$app/paths';
  import { releaseOf } from '../../airflow/operators/release';
  import { AIRFLOW_VERSIONS, type AirflowVersion } from '../../scenario/scenario';
  import Prose from '../controls/Prose.svelte';
  import EntryFrame from './EntryFrame.svelte';
  import type { OperatorEntry, OperatorForm } from './operators';
  import { byVersions, plainFragment } from './wording';

  let { entry, airflow }: { entry: OperatorEntry; airflow?: AirflowVersion } = $props();

  const isShown = (item: { airflow: AirflowVersion }) => !airflow || item.airflow === airflow;
  const code = (names: string[]) => names.map((name) => `\`${name}\``).join(', ');

  function fieldsText({ facts }: OperatorForm): string {
    const fields = facts.fields.map(
      ({ name, argument }) => `\`${name}\`${argument && argument !== name ? ` (from \`${argument}\`)` : ''}`,
    );
    return fields.join(', ') || 'None';
  }

  const forms = $derived(entry.forms.filter(isShown).toReversed());
  const lacking = $derived(
    byVersions(
      AIRFLOW_VERSIONS.filter((version) => !entry.forms.some((form) => form.airflow === version))
        .map((version) => ({ airflow: version, path: entry.replacements.find((one) => one.airflow === version)?.path }))
        .filter((item) => isShown(item) && (item.path || airflow)),
      (item) => item.airflow,
      ({ path }) => path,
    ),
  );
</script>

<EntryFrame anchor="operator-{entry.name}" name={entry.name} versions={entry.forms.map((form) => form.airflow)} isCode>
  {#each lacking as { item, versions } (versions[0])}
    <p>
      <strong class="lack">Not in {versions.join(' or ')}.</strong>
      {#if item.path}<Prose text={`Use \`${item.path}\`.`} />{/if}
    </p>
  {/each}
  {#each forms as form (form.airflow)}
    <div class="form" role="group" aria-label="{entry.name} in Airflow {form.airflow}">
      <strong>{form.airflow}</strong>
      <div>
        <p>Template fields: <Prose text={fieldsText(form)} /></p>
        {#if form.facts.extensions.length > 0}<p>File endings: <Prose text={code(form.facts.extensions)} /></p>{/if}
        <p class="hint">From {form.facts.module}, in {releaseOf(form.facts)}.</p>
      </div>
      {#if form.example}
        <a href={resolve('/') + plainFragment(form.example)} rel="external">
          Try it<span class="visually-hidden">: {entry.name} in {form.airflow}</span>
        </a>
      {/if}
    </div>
  {/each}
</EntryFrame>

<style>
  .form {
    display: grid;
    grid-template-columns: 3em minmax(0, 1fr) auto;
    align-items: baseline;
    gap: 8px;
    overflow-wrap: anywhere;
  }

  a {
    position: relative;
    line-height: 24px;
  }
</style>
