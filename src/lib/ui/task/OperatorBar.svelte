<script lang="ts">
  import { otherFieldFile, textIn } from '../../airflow/documents';
  import { findOperator, listOperators, popularOperators } from '../../airflow/operators/catalog';
  import type { OperatorFacts } from '../../airflow/operators/facts';
  import type { AirflowVersion } from '../../airflow/versions/releases';
  import { whenLoaded } from '../../python/on-demand';
  import Segmented from '../controls/Segmented.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { without } from '../state/records';
  import Choice from './Choice.svelte';
  import { asListOrDict, asText } from './field-kind';

  const playground = getPlayground();
  const { airflow, operator, field, otherFields, templateJson, view } = $derived(playground.scenario);

  let choices = $state.raw<Record<string, string[]>>({});
  $effect(() => {
    const version = airflow;
    whenLoaded(() => choicesFor(version)).then((loaded) => version === airflow && (choices = loaded), console.warn);
  });

  let facts = $state.raw<OperatorFacts>();
  $effect(() => {
    const [version, name] = [airflow, operator];
    whenLoaded(() => findOperator(version, name)).then(
      (loaded) => version === airflow && name === operator && (facts = loaded),
      console.warn,
    );
  });

  function choicesFor(version: AirflowVersion) {
    const popular = popularOperators(version);
    const names = listOperators(version).map(({ name }) => name);
    const others = names.filter((name) => !popular.includes(name) && !name.endsWith('Notifier'));
    return { 'Most used': popular, Others: [...new Set(others)].sort() };
  }

  const fieldsOf = (known?: OperatorFacts) => known?.fields.map((each) => each.argument ?? each.name) ?? [];
  const canAddEnv = $derived(operator === 'BashOperator' && field !== 'env' && !Object.hasOwn(otherFields, 'env'));

  async function pickOperator(name: string) {
    const known = await whenLoaded(() => findOperator(airflow, name));
    const fields = fieldsOf(known);
    if (!known) return playground.update({ operator: name });
    const changes = {
      operator: name,
      field: fields.includes(field) ? field : (fields.find((one) => /sql|command/.test(one)) ?? fields[0] ?? field),
      templateExt: known.extensions,
    };
    const kept = Object.entries(otherFields).filter(([other]) => fields.includes(other));
    if (kept.length === Object.keys(otherFields).length) playground.update(changes);
    else
      playground.overwrite(`Removed the fields that ${name} lacks.`, {
        ...changes,
        otherFields: Object.fromEntries(kept),
      });
  }

  /** Choosing a field that has its own tab swaps the two, so that neither text is lost. */
  function pickField(name: string) {
    if (!Object.hasOwn(otherFields, name)) return playground.update({ field: name });
    const text = textIn(null, playground.scenario)!;
    const isText = /^\s*"/.test(otherFields[name]);
    playground.update({
      field: name,
      ...(isText ? asText(`[${otherFields[name]}]`) : { template: '', templateJson: otherFields[name] }),
      otherFields: { ...without(otherFields, name), [field]: templateJson ?? JSON.stringify(text) },
    });
  }

  const addEnv = () =>
    playground.update({
      otherFields: { ...otherFields, env: '{\n  "DAY": "{{ ds }}"\n}' },
      view: { ...view, file: otherFieldFile('env') },
    });
</script>

<div class="pane-bar">
  <div class="row">
    <Choice label="Operator" value={operator} options={choices} other="Another operator…" onchange={pickOperator} />
    <Choice
      label="Field"
      value={field}
      options={{ 'Template fields': fieldsOf(facts) }}
      other="Another argument…"
      onchange={pickField}
    />
    {#if canAddEnv}<button class="link" onclick={addEnv}>+ env</button>{/if}
  </div>
  <Segmented
    label="Kind of field"
    options={[
      { value: false, text: 'Text' },
      { value: true, text: 'List or dict' },
    ]}
    value={templateJson !== null}
    onchange={(isJson) => playground.update((isJson ? asListOrDict : asText)(textIn(null, playground.scenario)!))}
  />
</div>

<style>
  .pane-bar {
    row-gap: 5px;
    padding-block: 5px;
  }

  .row {
    flex: 1 1 300px;
    min-width: 0;
  }

  .link {
    white-space: nowrap;
  }
</style>
