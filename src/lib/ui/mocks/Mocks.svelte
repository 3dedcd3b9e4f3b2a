<script lang="ts">
  import { RELEASES } from '../../airflow/versions/releases';
  import { hasDagFile } from '../../scenario/scenario';
  import { codeOf } from '../../scenario/shareable';
  import Checkbox from '../controls/Checkbox.svelte';
  import TextField from '../controls/TextField.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import LoadProblem from './LoadProblem.svelte';
  import MockSection from './MockSection.svelte';
  import TextRows from './TextRows.svelte';
  import { unsetNames } from './unset-names';

  const playground = getPlayground();
  const hasPlaceholders = $derived(playground.scenario.missingMocks === 'placeholder');

  // Few templates read these, so the section shows once one does, and then stays.
  let usesHive = $state(false);
  $effect(() => {
    const { scenario } = playground;
    usesHive ||= Object.keys(scenario.partitions).length > 0 || /(max|ds)_partition\b/.test(codeOf(scenario));
  });

  // These editors start folded or out of sight, and can wait for the first output.
  let editors = $state.raw<typeof import('./editors')>();
  let hasFailed = $state(false);
  $effect(() => {
    if (playground.hasPainted)
      import('./editors').then(
        (loaded) => (editors = loaded),
        () => (hasFailed = true),
      );
  });

  function readKeys(field: 'params' | 'conf'): string | undefined {
    const keys = [...(playground.answer?.reads[field] ?? [])];
    return keys.length > 0 ? `Read: ${keys.slice(0, 12).join(', ')}${keys.length > 12 ? ', and more' : ''}` : undefined;
  }
</script>

{#snippet jsonBox(title: string, field: 'params' | 'conf')}
  <MockSection {title} {field}>
    <TextField
      label={title}
      hidesLabel
      isMultiline
      placeholder="JSON or a Python dict"
      value={playground.scenario[field]}
      oninput={(text) => playground.update({ [field]: text })}
      hint={readKeys(field)}
      problem={playground.problemAt(field)}
    />
  </MockSection>
{/snippet}

{#if hasFailed}<LoadProblem />{/if}

{#if hasDagFile(playground.scenario) || hasPlaceholders}
  <div class="switch">
    <Checkbox
      checked={hasPlaceholders}
      onchange={(isOn) => playground.update({ missingMocks: isOn ? 'placeholder' : 'error' })}
    >
      Show a placeholder for a mock without a value
    </Checkbox>
  </div>
{/if}

<!-- A DAG file has its own params. -->
{#if !hasDagFile(playground.scenario)}{@render jsonBox('Params', 'params')}{/if}

<MockSection title="Variables" field="variables">
  <TextRows field="variables" newName="name" />
  {#if editors}<editors.FileActions field="variables" />{/if}
</MockSection>

{@render jsonBox('Run conf', 'conf')}

<MockSection title="XComs" field="xcoms">
  {#if editors}<editors.XComs />{/if}
</MockSection>

{#if playground.scenario.assetEvents.length > 0 || playground.answer?.run?.type === 'asset' || playground.answer?.outline?.hasInlets}
  <MockSection
    title={RELEASES[playground.scenario.airflow].assetWord === 'dataset' ? 'Dataset events' : 'Asset events'}
    field="assetEvents"
  >
    {#if editors}<editors.AssetEvents />{/if}
  </MockSection>
{/if}

<MockSection title="Connections" field="connections">
  {#if editors}
    <editors.Connections />
    <editors.FileActions field="connections" />
  {/if}
</MockSection>

<MockSection title="Environment" field="environment" unsetCount={unsetNames(playground).length}>
  {#if editors}
    <editors.Environment />
    <editors.FileActions field="environment" />
  {/if}
</MockSection>

{#if usesHive}
  <MockSection title="Hive partitions" field="partitions">
    {#if editors}<editors.Partitions />{/if}
  </MockSection>
{/if}

<style>
  .switch {
    margin-bottom: 10px;
  }
</style>
