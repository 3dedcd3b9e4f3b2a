import type { ConnectionFields, FullScenario, Json } from './scenario';
import { findSecrets, wholeValueSpans, type SecretSpan, type TextKind } from './secret-spans';
import { isSensitiveName } from './sensitive-names';
import { escapePattern } from '../python/text/pattern';

export const PLACEHOLDER = 'WITHHELD';

/** Changes one text of a scenario. `name` is what the text is stored under, where the user chose that. */
type Rewrite = (text: string, place: string, kind: TextKind | 'uri', name?: string) => string;

const mapRecord = <T>(record: Record<string, T>, change: (value: T, name: string) => T) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));

/** Every text in which users keep their own data. */
function rewriteTexts(scenario: FullScenario, rewrite: Rewrite): FullScenario {
  const field = (value: Json, name?: string): Json => {
    if (typeof value === 'string') return rewrite(value, 'Template', 'template', name);
    if (Array.isArray(value))
      return value.map((item, index) =>
        field(item, /^--[\w-]+$/.test(String(value[index - 1])) ? `${name} ${value[index - 1]}` : name),
      );
    return typeof value === 'object' && value
      ? mapRecord(value, (item, key) => field(item, name && isSensitiveName(name) ? name : key))
      : value;
  };
  const connection = (given: string | ConnectionFields, id: string) => {
    const place = `Connection ${id}`;
    if (typeof given === 'string') return rewrite(given, place, 'uri');
    // A webhook's secret is its address, wherever the connection keeps it.
    const nameOf = (key: string) => (key === 'host' && /webhook/i.test(id + given.conn_type) ? 'webhook address' : key);
    return mapRecord({ ...given }, (value, key) =>
      typeof value === 'string' && key !== 'conn_type' ? rewrite(value, place, 'text', nameOf(key)) : value,
    );
  };
  return {
    ...scenario,
    template: field(scenario.template),
    templateJson: scenario.templateJson && rewrite(scenario.templateJson, 'Template', 'template'),
    params: rewrite(scenario.params, 'Params', 'data'),
    conf: rewrite(scenario.conf, 'Run conf', 'data'),
    variables: mapRecord(scenario.variables, (value, name) => rewrite(value, `Variable ${name}`, 'text', name)),
    connections: mapRecord(scenario.connections, connection),
    xcoms: scenario.xcoms.map((xcom) => ({
      ...xcom,
      value: rewrite(xcom.value, `XCom of ${xcom.taskId}`, 'data', [xcom.key ?? '', xcom.taskId].find(isSensitiveName)),
    })),
    files: mapRecord(scenario.files, (text, path) => rewrite(text, `File ${path}`, 'template')),
    // The masker's own settings hold no secret, and the Fernet key holds one under a name that does not say so.
    settings: mapRecord(scenario.settings, (value, name) =>
      /sensitive_var|min_length/.test(name)
        ? value
        : rewrite(value, `Setting ${name}`, 'text', name.replace(/fernet_key/i, 'secret')),
    ),
    python: rewrite(scenario.python, 'Python', 'text'),
    dagFile: scenario.dagFile && rewrite(scenario.dagFile, 'DAG file', 'text'),
  };
}

function uriSpans(uri: string): SecretSpan[] {
  const [, start = '', password = ''] = /^(.*?:\/\/(?:\w+:\/\/)?[^:@/]*:)([^]*)@/.exec(uri) ?? [];
  const query = start.length + password.length;
  const pairs = [...uri.slice(query).matchAll(/(?<=[?&])([^=&]*)=([^&]+)/g)];
  const readable = (part: string) => new URLSearchParams(`text=${part}`).get('text')!;
  return [
    ...(password ? [{ start: start.length, end: query, reason: 'password' }] : findSecrets(uri.split('?')[0], 'text')),
    ...pairs
      .filter(([, name, value]) => isSensitiveName(readable(name)) || findSecrets(readable(value), 'text').length > 0)
      .map(({ 0: pair, 1: name, index }) => ({
        start: query + index + name.length + 1,
        end: query + index + pair.length,
        reason: readable(name),
      })),
  ];
}

function spansOf(text: string, kind: TextKind | 'uri', name?: string): SecretSpan[] {
  if (kind === 'uri') return uriSpans(text);
  if (name === undefined || !isSensitiveName(name)) return findSecrets(text, kind);
  if (kind !== 'template') return wholeValueSpans(text, name === 'password' ? name : '', kind);
  const prefix = `${name.replace(/\W/g, '_').slice(-60)}="""`;
  return findSecrets(prefix + text, kind).map((span) => ({
    start: span.start - prefix.length,
    end: span.end - prefix.length,
    reason: name,
  }));
}

/** A value odd enough that the same text elsewhere is surely the same secret, unlike `postgres`. */
const isDistinctive = (secret: string) => secret.length >= 8 && /[a-z]/i.test(secret) && /[^a-z_ ./-]/i.test(secret);

export interface Withholding {
  scenario: FullScenario;
  /** A label for each secret found, whether withheld or included. */
  labels: string[];
}

/** The one rule for what leaves the tab: placeholders stand in for secrets, except those whose labels are `included`. */
export function withholdSecrets(original: FullScenario, included: readonly string[] = []): Withholding {
  const labels = new Set<string>();
  const repeatable = new Set<string>();
  let scenario = rewriteTexts(original, (text, place, kind, name) => {
    let [result, position] = ['', 0];
    for (const { start, end, reason, needsQuotes } of spansOf(text, kind, name)) {
      const [secret, label] = [
        text.slice(start, end),
        reason && !place.endsWith(` ${reason}`) ? `${place}: ${reason}` : place,
      ];
      if (secret === PLACEHOLDER) continue;
      labels.add(label);
      if (included.includes(label)) continue;
      if (isDistinctive(secret)) repeatable.add(secret);
      result += text.slice(position, start) + (needsQuotes ? `"${PLACEHOLDER}"` : PLACEHOLDER);
      position = end;
    }
    return result + text.slice(position);
  });
  if (repeatable.size > 0) {
    const escaped = [...repeatable]
      .sort((a, b) => b.length - a.length)
      .map((secret) => escapePattern(secret.slice(0, 500)));
    const repeats = new RegExp(escaped.join('|'), 'g');
    scenario = rewriteTexts(scenario, (text) => text.replace(repeats, PLACEHOLDER));
  }
  const stillStandIn = JSON.stringify({ ...original, withheld: [] }).includes(PLACEHOLDER) ? original.withheld : [];
  const withheld = [...new Set([...stillStandIn, ...[...labels].filter((label) => !included.includes(label))])];
  return { scenario: { ...scenario, withheld }, labels: [...labels] };
}
