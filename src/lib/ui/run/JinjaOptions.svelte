<script lang="ts">
  import { DEFAULT_OPTIONS, withDefaults, type JinjaOptions } from '../../jinja/options';
  import Checkbox from '../controls/Checkbox.svelte';
  import Section from '../controls/Section.svelte';
  import TextField from '../controls/TextField.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { toggled, without } from '../state/records';

  const FLAGS = ['trim_blocks', 'lstrip_blocks', 'keep_trailing_newline', 'autoescape'] as const;
  const EXTENSIONS = ['jinja2.ext.do', 'jinja2.ext.loopcontrols'];
  const TEXTS = [
    ['variable_start_string', 'Variable start'],
    ['variable_end_string', 'Variable end'],
    ['block_start_string', 'Block start'],
    ['block_end_string', 'Block end'],
    ['comment_start_string', 'Comment start'],
    ['comment_end_string', 'Comment end'],
    ['line_statement_prefix', 'Line statement'],
    ['line_comment_prefix', 'Line comment'],
  ] as const;

  const playground = getPlayground();
  const given = $derived(playground.scenario.jinjaOptions);
  const options = $derived(withDefaults(given));
  const count = $derived(Object.keys(given).length);

  function set<Name extends keyof JinjaOptions>(name: Name, value: JinjaOptions[Name]) {
    const isDefault = String(value) === String(DEFAULT_OPTIONS[name]);
    playground.update({ jinjaOptions: isDefault ? without(given, name) : { ...given, [name]: value } });
  }
</script>

<Section title="Jinja options" status={count ? `${count} set` : 'defaults'}>
  {#each FLAGS as name (name)}
    <Checkbox checked={options[name]} onchange={(checked) => set(name, checked)}><code>{name}</code></Checkbox>
  {/each}
  {#each EXTENSIONS as path (path)}
    <Checkbox
      checked={options.extensions.includes(path)}
      onchange={(checked) => set('extensions', toggled(options.extensions, path, checked))}
    >
      <code>{path}</code>
    </Checkbox>
  {/each}
  <Checkbox
    checked={options.newline_sequence === '\r\n'}
    onchange={(checked) => set('newline_sequence', checked ? '\r\n' : '\n')}
  >
    End lines with CRLF
  </Checkbox>
  <div class="pair">
    {#each TEXTS as [name, label] (name)}
      <TextField
        {label}
        value={given[name] ?? ''}
        placeholder={DEFAULT_OPTIONS[name] ?? 'None'}
        oninput={(text) => set(name, text || DEFAULT_OPTIONS[name])}
      />
    {/each}
  </div>
  {#if count}
    <button class="link" onclick={() => playground.remove('the Jinja options', { jinjaOptions: {} })}>
      Back to the defaults
    </button>
  {/if}
</Section>
