<script lang="ts">
  import type { ConnectionFields } from '../../scenario/scenario';
  import TextField from '../controls/TextField.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { without } from '../state/records';
  import SecretLock from './SecretLock.svelte';
  import MockRows from './MockRows.svelte';

  type Connection = string | ConnectionFields;

  const FIELDS = [
    ['conn_type', 'Type'],
    ['host', 'Host'],
    ['login', 'Login'],
    ['password', 'Password'],
    ['schema', 'Schema'],
    ['port', 'Port'],
  ] as const;

  const ADDITIONS: { text: string; name: string; value: Connection }[] = [
    { text: 'Add connection', name: 'my_conn', value: {} },
    { text: 'Add as URI', name: 'my_conn', value: 'postgres://db.example.com:5432/sales' },
  ];

  const playground = getPlayground();

  /** An empty box is None, as in Airflow's own form. */
  function withField(fields: ConnectionFields, name: keyof ConnectionFields, text: string): ConnectionFields {
    if (text === '') return without({ ...fields }, name);
    return { ...fields, [name]: name === 'port' && /^\d{1,5}$/.test(text) ? Number(text) : text };
  }
</script>

<MockRows field="connections" noun="connection" nameLabel="Connection id" additions={ADDITIONS}>
  {#snippet editor(connection: Connection, set, id)}
    {#if typeof connection === 'string'}
      <TextField
        label="URI"
        isMultiline
        value={connection}
        oninput={set}
        problem={playground.problemAt(`connections.${id}`)}
      />
      <SecretLock field="connections" row={id} box="value" />
    {:else}
      <div class="pair">
        {#each FIELDS as [name, label] (name)}
          <TextField
            {label}
            value={String(connection[name] ?? '')}
            placeholder={name === 'conn_type' ? 'generic' : undefined}
            oninput={(text) => set(withField(connection, name, text))}
            problem={playground.problemAt(`connections.${id}.${name}`)}
          />
          {#if name === 'password'}<SecretLock field="connections" row={id} box="password" />{/if}
        {/each}
      </div>
      <TextField
        label="Extra"
        isMultiline
        placeholder="JSON or a Python dict"
        value={connection.extra ?? ''}
        oninput={(text) => set(withField(connection, 'extra', text))}
        problem={playground.problemAt(`connections.${id}.extra`)}
      />
      <SecretLock field="connections" row={id} box="extra" />
    {/if}
  {/snippet}
</MockRows>
