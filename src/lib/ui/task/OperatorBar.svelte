<script lang="ts">
  import { otherFieldFile, textIn } from '../../airflow/documents';
  import { findOperator } from '../../airflow/operators/catalog';
  import type { OperatorFacts } from '../../airflow/operators/facts';
  import { releaseOf } from '../../airflow/operators/release';
  import { whenLoaded } from '../../python/on-demand';
  import { own, withTemplateField } from '../../scenario/scenario';
  import Checkbox from '../controls/Checkbox.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { without } from '../state/records';
  import Choice from './Choice.svelte';
  import { asListOrDict, asText } from './field-kind';
  import { argumentsOf, mainArgument } from './operator-fields';
  import OperatorPicker from './OperatorPicker.svelte';

  const playground = getPlayground();
  const { airflow, operator, field, otherFields, extraTemplateFields, templateJson, view } = $derived(
    playground.scenario,
  );

  let facts = $state.raw<OperatorFacts>();
  $effect(() => {
    const [version, name] = [airflow, operator];
    whenLoaded(() => findOperator(version, name)).then(
      (loaded) => version === airflow && name === operator && (facts = loaded),
      console.warn,
    );
  });

  /** Whether the field is an argument that the recorded release takes, and does not render. */
  const isPassedOver = $derived(
    facts?.parameters.includes(field) &&
      !facts.fields.some(({ name, argument, changedBy }) => [name, argument, ...changedBy].includes(field)),
  );
  const canAddEnv = $derived(operator === 'BashOperator' && field !== 'env' && !Object.hasOwn(otherFields, 'env'));

  async function pickOperator(name: string) {
    const known = await whenLoaded(() => findOperator(airflow, name));
    const fields = argumentsOf(known);
    if (!known) return playground.update({ operator: name });
    const changes = {
      operator: name,
      field: fields.includes(field) ? field : (mainArgument(fields) ?? field),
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
    <OperatorPicker {airflow} value={operator} onchange={pickOperator} />
    <Choice
      label="Field"
      value={field}
      options={{ 'Template fields': argumentsOf(facts) }}
      other="Another argument…"
      onchange={pickField}
    />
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
  {#if canAddEnv}<button class="link" onclick={addEnv}>+ env</button>{/if}
  {#if facts && isPassedOver}
    {const { name } = $derived(facts)}
    <Checkbox
      checked={!!own(extraTemplateFields, name)?.includes(field)}
      onchange={(isRendered) => playground.update(withTemplateField(playground.scenario, name, field, isRendered))}
    >
      Mine renders <code>{field}</code>, though {releaseOf(facts)} does not
    </Checkbox>
  {/if}
</div>

<style>
  .pane-bar {
    gap: 5px 8px;
    padding-block: 5px;
    font-size: 12.5px;
  }

  .row {
    flex: 1 1 220px;
    gap: 6px;
    min-width: 0;
  }

  @container (max-width: 469px) {
    .row {
      flex-basis: 100%;
    }
  }

  .link {
    white-space: nowrap;
  }
</style>
