<script lang="ts">
  import { RELEASES } from '../../airflow/versions/releases';
  import { readFlag, settingKey } from '../../scenario/typed-setting';
  import Checkbox from '../controls/Checkbox.svelte';
  import NamedRows from '../controls/NamedRows.svelte';
  import Section from '../controls/Section.svelte';
  import TextField from '../controls/TextField.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { without } from '../state/records';

  const OVERRIDES = 'core.dag_run_conf_overrides_params';

  const playground = getPlayground();
  const { settings, hostname, airflow } = $derived(playground.scenario);
  const count = $derived(Object.keys(settings).length + Number(hostname !== null));
  const overridesName = $derived(Object.keys(settings).find((name) => settingKey(name) === OVERRIDES) ?? OVERRIDES);
  const overrides = $derived(readFlag(settings[overridesName] ?? '') ?? RELEASES[airflow].confOverridesParams);

  function setOverrides(isOn: boolean) {
    const isDefault = isOn === RELEASES[airflow].confOverridesParams;
    playground.update({
      settings: isDefault
        ? without(settings, overridesName)
        : { ...settings, [overridesName]: isOn ? 'True' : 'False' },
    });
  }
</script>

<Section
  title="Airflow settings"
  status={count ? `${count} set` : 'defaults'}
  hasProblem={playground.hasProblemIn('settings')}
>
  <Checkbox checked={overrides} onchange={setOverrides}><code>dag_run_conf_overrides_params</code></Checkbox>
  <TextField
    label="Host name"
    value={hostname ?? ''}
    oninput={(text) => playground.update({ hostname: text.trim() || null })}
    placeholder="For ti.hostname"
  />
  <NamedRows
    field="settings"
    noun="setting"
    nameLabel="section.key"
    additions={[{ text: 'Add setting', name: 'webserver.base_url', value: 'http://localhost:8080' }]}
  >
    {#snippet editor(value: string, set, name)}
      <TextField
        label="Value"
        hidesLabel
        placeholder="Value"
        {value}
        oninput={set}
        problem={playground.problemAt(`settings.${name}`)}
      />
    {/snippet}
  </NamedRows>
</Section>
