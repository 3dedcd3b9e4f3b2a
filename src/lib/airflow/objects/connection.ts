import { Dict } from '../../python/builtins/dict';
import { truthy } from '../../python/compare';
import { NotSimulated, PyError } from '../../python/errors';
import { str } from '../../python/repr';
import { method, property } from '../../python/type';
import type { Value } from '../../python/value';
import { installation } from '../installation';
import { AirflowObject, defineAirflowClass } from './airflow-object';
import type { ConnectionData } from './connection-uri';
import { connectionReader } from './on-demand';
import { nameArgument } from './variables';

export class Connection extends AirflowObject {
  constructor(
    readonly id: string,
    readonly data: ConnectionData,
  ) {
    super(connectionType);
  }

  parsedExtra(): Value {
    const parsed = this.data.extra ? connectionReader().parseExtra(this.data.extra) : undefined;
    if (parsed === undefined) return new Dict();
    installation().masker?.add(parsed);
    return parsed;
  }

  uri(): string {
    return connectionReader().writeUri(
      this.data,
      () => this.parsedExtra(),
      installation().profile.quotesRepeatedProtocol,
    );
  }
}

const FIELD_DOCS = {
  conn_type: 'type',
  description: 'description',
  host: 'host',
  schema: 'schema',
  login: 'login',
  password: 'password',
  port: 'port',
  extra: 'extra, as text',
};

const connectionType = defineAirflowClass<Connection>('Connection', () => [
  ...Object.entries(FIELD_DOCS).map(([name, what]) =>
    property<Connection>(name, `The connection's ${what}.`, (self) => self.data[name as keyof ConnectionData]),
  ),
  property('conn_id', "The connection's id.", (self) => self.id),
  property('extra_dejson', 'Its extra, read as JSON.', (self) => self.parsedExtra()),
  method('def get_extra_dejson(self, nested=False)', 'Its extra, read as JSON.', (self, nested) => {
    if (truthy(nested)) throw new NotSimulated('get_extra_dejson of nested JSON');
    return self.parsedExtra();
  }),
  method('def get_uri(self)', 'The whole connection as a URI.', (self) => self.uri()),
  method('def get_password(self)', 'Its password.', (self) => self.data.password),
  method('def get_extra(self)', 'Its extra, as text.', (self) => self.data.extra),
]);

const accessorType = defineAirflowClass<ConnectionAccessor>('ConnectionAccessor');

/** `conn` */
export class ConnectionAccessor extends AirflowObject {
  #last: Value = null;

  constructor() {
    super(accessorType, () => str(this.#last));
  }

  find(id: string): Connection | undefined {
    const { masker, profile } = installation();
    const data = installation().connection(id);
    if (!data) return undefined;
    const connection = new Connection(
      id,
      data.password || profile.keepsEmptyPassword ? data : { ...data, password: null },
    );
    for (const secret of profile.masking?.connectionSecrets(data.password, data.extra) ?? []) masker?.add(secret);
    // Airflow caches each connection as a URI, and reading the extra for that masks the secrets in it.
    connection.parsedExtra();
    return connection;
  }

  dynamicAttribute(id: string) {
    const connection = this.find(id);
    if (connection) return (this.#last = connection);
    const { placeholders } = installation();
    if (placeholders) return placeholders.valueFor(`conn.${id}`);
    installation().missing = { kind: 'connection', name: id };
    throw new PyError('AirflowNotFoundException', `The conn_id \`${id}\` isn't defined`);
  }
}

export const GET_CONNECTION_DOC = 'A connection by id, or the default where there is none.';

export function connectionOr(accessor: ConnectionAccessor, id: Value, fallback: Value): Value {
  const name = nameArgument(id, "a connection's id");
  if (fallback === null && installation().placeholders) return accessor.dynamicAttribute(name);
  return accessor.find(name) ?? fallback;
}
