import type { ConnectionFields, FullScenario } from './scenario';

/** One text in which users keep their own data. */
export interface UserText {
  text: string;
  /** Where it is, in the words of a label. */
  place: string;
  /** Which of a connection's fields it is. */
  part?: string;
  /** `data` is JSON or a Python literal, and a `box` holds one value of any form. */
  kind: 'template' | 'python' | 'data' | 'box' | 'uri';
  /** What it is stored under. */
  name?: string;
  isImported?: boolean;
}

/** A file of mocks that was dropped on the page, and so opened as a template file. */
const MOCK_FILE = /\.env(\.\w+)?$|(variables|connections)[^/]{0,40}\.(json|ya?ml)$/i;
/** Longer than any name that Airflow stores. */
export const MAX_NAME_IN_LABEL = 300;

const mapRecord = <T>(record: Record<string, T>, change: (value: T, name: string) => T) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));

const placeOf = (noun: string, name: string) => `${noun} ${name.slice(0, MAX_NAME_IN_LABEL)}`;

/** The scenario with each of its texts rewritten. They come in the same order every time. */
export function rewriteTexts(scenario: FullScenario, rewrite: (text: UserText) => string): FullScenario {
  const { template, templateJson, dagFile, hostname, field, imported } = scenario;
  const openedFiles = new Set(imported.files);
  const importedConnections = new Set(imported.connections);

  const asJson = <T>(value: T, where: Omit<UserText, 'text' | 'kind'>): T =>
    JSON.parse(rewrite({ ...where, text: JSON.stringify(value), kind: 'data' }));

  const boxes = (record: Record<string, string>, noun: string, importedNames?: string[]) => {
    const names = new Set(importedNames);
    return mapRecord(record, (text, name) =>
      rewrite({ text, place: placeOf(noun, name), kind: 'box', name, isImported: names.has(name) }),
    );
  };

  const connection = (given: string | ConnectionFields, id: string) => {
    const where = { place: placeOf('Connection', id), isImported: importedConnections.has(id) };
    if (typeof given === 'string') return rewrite({ ...where, text: given, kind: 'uri' });
    return mapRecord({ ...given }, (value, part) => {
      if (value === null || value === undefined || part === 'conn_type') return value;
      // A webhook's secret is its address, wherever the connection keeps it.
      const name =
        part === 'host' && /webhook/i.test(id + given.conn_type) && /\/./.test(String(value)) ? 'webhook' : part;
      const text = rewrite({ ...where, text: String(value), part, kind: 'data', name });
      return typeof value === 'number' ? Number(text) || 0 : text;
    });
  };

  const file = (text: string, path: string) => {
    const isImported = openedFiles.has(path) && MOCK_FILE.test(path);
    return rewrite({
      text,
      place: placeOf('File', path),
      kind: path.endsWith('.py') ? 'python' : 'template',
      isImported,
    });
  };

  const ofTemplate = { place: 'Template', name: field };
  return {
    ...scenario,
    template:
      typeof template === 'string'
        ? rewrite({ ...ofTemplate, text: template, kind: 'template' })
        : asJson(template, ofTemplate),
    templateJson: templateJson && rewrite({ ...ofTemplate, text: templateJson, kind: 'data' }),
    dagFile: dagFile && rewrite({ text: dagFile, place: 'DAG file', kind: 'python' }),
    otherFields: mapRecord(scenario.otherFields, (text, name) =>
      rewrite({ text, place: placeOf('Field', name), kind: 'data', name }),
    ),
    python: rewrite({ text: scenario.python, place: 'Python', kind: 'python' }),
    files: mapRecord(scenario.files, file),
    params: rewrite({ text: scenario.params, place: 'Params', kind: 'data' }),
    conf: rewrite({ text: scenario.conf, place: 'Run conf', kind: 'data' }),
    variables: boxes(scenario.variables, 'Variable', imported.variables),
    connections: mapRecord(scenario.connections, connection),
    environment: boxes(scenario.environment, 'Environment variable', imported.environment),
    xcoms: scenario.xcoms.map((xcom) => {
      const name = xcom.key && xcom.key !== 'return_value' ? xcom.key : xcom.taskId;
      return {
        ...xcom,
        value: rewrite({ text: xcom.value, place: placeOf('XCom of', xcom.taskId), kind: 'data', name }),
      };
    }),
    partitions: mapRecord(scenario.partitions, (given, table) => {
      const place = placeOf('Partitions of', table);
      return typeof given === 'string' ? rewrite({ text: given, place, kind: 'data' }) : asJson(given, { place });
    }),
    assetEvents: scenario.assetEvents.map((event, index) => {
      const place = `Event ${index + 1}`;
      const asset = rewrite({ text: event.asset, place, kind: 'box' });
      return { ...event, asset, ...(event.extra && { extra: rewrite({ text: event.extra, place, kind: 'data' }) }) };
    }),
    exception: rewrite({ text: scenario.exception, place: 'Exception', kind: 'box' }),
    settings: boxes(scenario.settings, 'Setting'),
    hostname: hostname && rewrite({ text: hostname, place: 'Hostname', kind: 'box' }),
  };
}

export function textsOf(scenario: FullScenario): UserText[] {
  const texts: UserText[] = [];
  rewriteTexts(scenario, (userText) => {
    texts.push(userText);
    return userText.text;
  });
  return texts;
}
