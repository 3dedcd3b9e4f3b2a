<script lang="ts">
  import { resolve } from '$app/paths';
  import { failureText } from '../../assist/wording';
  import type { Entry, Form } from '../../learning/reference';
  import type { AirflowVersion } from '../../scenario/scenario';
  import Prose from '../controls/Prose.svelte';
  import TemplateCode from '../controls/TemplateCode.svelte';
  import EntryFrame from './EntryFrame.svelte';
  import { byVersions, plainFragment } from './wording';

  let { entry, airflow, section }: { entry: Entry; airflow?: AirflowVersion; section?: string } = $props();

  const versionOf = (form: Form) => form.scenario.airflow;
  const textOf = ({ outcome }: Form) => ('text' in outcome ? outcome.text : failureText(outcome));

  const versions = $derived(entry.forms.map(versionOf));
  const forms = $derived(entry.forms.filter((form) => !airflow || versionOf(form) === airflow));
  const { parameters, type } = $derived(forms.at(-1) ?? entry.forms.at(-1)!);
  const examples = $derived(byVersions(forms, versionOf, (form) => [form.scenario.template, textOf(form)]));
  const replacements = $derived(
    byVersions(
      entry.replacements.filter((replacement) => !airflow || replacement.airflow === airflow),
      (replacement) => replacement.airflow,
      ({ expression, remark }) => [expression, remark],
    ),
  );
</script>

<EntryFrame
  anchor={entry.anchor}
  name={entry.name}
  {parameters}
  {type}
  {versions}
  {section}
  isCode={entry.section !== 'recipe'}
>
  <p>
    <Prose text={entry.doc} />
    {#if entry.aliases.length > 0}<Prose text={`Also written \`${entry.aliases.join('` or `')}\`.`} />{/if}
  </p>
  {#each replacements as { item, versions } (versions[0])}
    <p>
      <strong class="lack">Not in {versions.join(' or ')}.</strong>
      {#if item.expression}
        <Prose text={`Write \`${item.expression}\`${item.needsIntervals ? ', under an interval timetable' : ''}.`} />
      {/if}
      <Prose text={item.remark ?? ''} />
    </p>
  {/each}
  {#each examples as { item, versions } (versions[0])}
    {const { template, clock, seed } = $derived(item.scenario)}
    <div class="sample">
      <div>
        <TemplateCode text={String(template)} />
        <samp class={{ failed: !('text' in item.outcome) }}>{textOf(item)}</samp>
        {#if clock}<p class="hint">With the clock at {clock}.</p>{/if}
        {#if seed}<p class="hint">Another value each time.</p>{/if}
      </div>
      <a href={resolve('/') + plainFragment(item.scenario)} rel="external">
        Try it{examples.length > 1 ? ` · ${versions.join(', ')}` : ''}<span class="visually-hidden">
          : {entry.name}
        </span>
      </a>
    </div>
  {/each}
</EntryFrame>

<style>
  .sample {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    column-gap: 16px;
  }

  .sample > div {
    flex: 1 1 260px;
    min-width: 0;
  }

  .sample > a {
    position: relative;
    margin-left: auto;
    line-height: 24px;
  }

  .sample .failed {
    color: var(--muted);
  }
</style>
