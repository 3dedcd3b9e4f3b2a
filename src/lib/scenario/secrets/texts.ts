import type { ConnectionFields, FullScenario, Json } from '../scenario';
import { isSensitiveName, sensitive } from '../sensitive-names';
import type { TextKind } from './spans';

/** One text in which users keep their own data. */
export interface UserText {
  text: string;
  /** Where it is, in the words of a label. */
  place: string;
  /** A `field` is JSON whose strings are templates. */
  kind: TextKind | 'uri' | 'port' | 'field' | 'python';
  /** What it is stored under, where the user chose that. */
  name?: string;
  isImported?: boolean;
}

/** A file of mocks that was dropped on the page, and so opened as a template file. */
const MOCK_FILE = /\.env(\.\w+)?$|(variables|connections)[^/]{0,40}\.(json|ya?ml)$/i;

const mapRecord = <T>(record: Record<string, T>, change: (value: T, name: string) => T) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));

const sensitiveFlag = (item: Json) =>
  typeof item === 'string' && /^--[\w-]+$/.test(item) ? sensitive(item) : undefined;

export function rewriteTexts(scenario: FullScenario, rewrite: (text: UserText) => string): FullScenario {
  const openedFiles = new Set(scenario.imported.files);
  const importedVariables = new Set(scenario.imported.variables);
  const importedConnections = new Set(scenario.imported.connections);

  /** `name` is the outermost sensitive name that the value stands under. */
  const field = (value: Json, name?: string): Json => {
    if (typeof value === 'string') return rewrite({ text: value, place: 'Template', kind: 'template', name });
    if (Array.isArray(value)) return value.map((item, index) => field(item, name ?? sensitiveFlag(value[index - 1])));
    return typeof value === 'object' && value
      ? mapRecord(value, (item, key) => field(item, name ?? sensitive(key)))
      : value;
  };

  const connection = (given: string | ConnectionFields, id: string) => {
    const common = { place: `Connection ${id}`, isImported: importedConnections.has(id) };
    if (typeof given === 'string') return rewrite({ ...common, text: given, kind: 'uri' });
    // A webhook's secret is its address, wherever the connection keeps it.
    const nameOf = (key: string) => (key === 'host' && /webhook/i.test(id + given.conn_type) ? 'webhook address' : key);
    return mapRecord({ ...given }, (value, key) => {
      if (value === null || value === undefined || key === 'conn_type') return value;
      const text = rewrite({ ...common, text: String(value), kind: key === 'port' ? key : 'text', name: nameOf(key) });
      return typeof value === 'number' ? Number(text) : text;
    });
  };

  return {
    ...scenario,
    template: field(scenario.template, sensitive(scenario.field)),
    templateJson:
      scenario.templateJson &&
      rewrite({ text: scenario.templateJson, place: 'Template', kind: 'field', name: scenario.field }),
    otherFields: mapRecord(scenario.otherFields, (text, name) =>
      rewrite({ text, place: `Field ${name}`, kind: 'field', name }),
    ),
    params: rewrite({ text: scenario.params, place: 'Params', kind: 'data' }),
    conf: rewrite({ text: scenario.conf, place: 'Run conf', kind: 'data' }),
    variables: mapRecord(scenario.variables, (text, name) =>
      rewrite({ text, place: `Variable ${name}`, kind: 'text', name, isImported: importedVariables.has(name) }),
    ),
    connections: mapRecord(scenario.connections, connection),
    xcoms: scenario.xcoms.map((xcom) => ({
      ...xcom,
      value: rewrite({
        text: xcom.value,
        place: `XCom of ${xcom.taskId}`,
        kind: 'data',
        name: [xcom.key ?? '', xcom.taskId].find(isSensitiveName),
      }),
    })),
    assetEvents: scenario.assetEvents.map((event, index) => {
      const place = `Event ${index + 1}`;
      const asset = rewrite({ text: event.asset, place, kind: 'text' });
      return { ...event, asset, ...(event.extra && { extra: rewrite({ text: event.extra, place, kind: 'data' }) }) };
    }),
    exception: rewrite({ text: scenario.exception, place: 'Exception', kind: 'text' }),
    files: mapRecord(scenario.files, (text, path) => {
      const isImported = openedFiles.has(path) && MOCK_FILE.test(path);
      const kind = isImported ? 'text' : path.endsWith('.py') ? 'python' : 'template';
      return rewrite({ text, place: `File ${path}`, kind, isImported });
    }),
    // The masker's own settings hold no secret, and the Fernet key holds one under a name that does not say so.
    settings: mapRecord(scenario.settings, (text, name) =>
      /sensitive_var|min_length/i.test(name)
        ? text
        : rewrite({ text, place: `Setting ${name}`, kind: 'text', name: name.replace(/fernet_key/i, 'secret') }),
    ),
    python: rewrite({ text: scenario.python, place: 'Python', kind: 'python' }),
    dagFile: scenario.dagFile && rewrite({ text: scenario.dagFile, place: 'DAG file', kind: 'python' }),
  };
}
