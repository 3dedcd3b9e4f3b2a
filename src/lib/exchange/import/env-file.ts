import type { Importable } from '../../scenario/scenario';
import { lineAt } from '../../jinja/syntax/tokens';
import { matchAt } from '../../python/text/pattern';
import { fromEnvironment, ImportError, type Entry, type Notes } from './entries';

/** A name and its `=`, as a shell, a Dockerfile or a list in a Compose file has them. */
const ASSIGNMENT = /[ \t]*(?:(?:export|ENV|-)[ \t]+)?([^\s=]+)([ \t]*)=/y;
const REST_OF_LINE = /[^\n]*/y;
const NOTHING = /[^\S\n]*(?:#[^\n]*)?(?:\n|$)/y;
const EXPANSION = /(?<!\\)\$[{(a-z_]/i;

export const looksLikeEnvFile = (text: string) =>
  /^[ \t]*(?:(?:export|ENV|-)[ \t]+)?[\w.-]+[ \t]*=/.test(/^[ \t]*[^\s#].*/m.exec(text)?.[0] ?? '');

/** A value that starts with a quote, as a shell reads it, and where it ends. */
function readQuoted(text: string, start: number, onExpansion: () => void): [value: string, end: number] {
  let [value, at] = ['', start];
  while (at < text.length && !/[\s;]/.test(text[at])) {
    const first = text[at];
    if (first !== '"' && first !== "'") {
      value += text[first === '\\' ? ++at : at] ?? '';
      at++;
      continue;
    }
    let close = at + 1;
    while (close < text.length && text[close] !== first) close += first === '"' && text[close] === '\\' ? 2 : 1;
    if (close >= text.length) throw new ImportError(`This value's ${first} is never closed.`, lineAt(text, start));
    const inside = text.slice(at + 1, close);
    if (first === '"' && EXPANSION.test(inside)) onExpansion();
    value += first === "'" ? inside : inside.replace(/\\(?:(["\\$`])|\n)/g, '$1');
    at = close + 1;
  }
  if (text[at] === ';') at++;
  if (matchAt(NOTHING, text, at) === undefined)
    throw new ImportError(
      "Text follows this value's closing quote. Is a quote missing or unescaped?",
      lineAt(text, start),
    );
  return [value, at];
}

/**
 * Airflow's own `.env` files hold `name=value` with nothing quoted. A file with `AIRFLOW_VAR_*` or `AIRFLOW_CONN_*`
 * names is meant for a shell or for Docker instead, which read quotes and comments.
 */
export function readEnvFile(text: string, kind: Importable, notes: Notes): Entry[] {
  const isForShell = /^[ \t]*(?:(?:export|ENV|-)[ \t]+)?AIRFLOW_(VAR|CONN)_/im.test(text);
  // No URI starts with a quote or has a space, so in a connection these cannot be part of the value.
  const readsQuotes = isForShell || kind === 'connections';
  const entries = new Map<string, Entry>();
  for (let at = 0; at < text.length;) {
    const blank = matchAt(NOTHING, text, at);
    if (blank) {
      at += blank.length;
      continue;
    }
    const start = at;
    const line = () => lineAt(text, start);
    ASSIGNMENT.lastIndex = at;
    const [assignment, name, padding] = ASSIGNMENT.exec(text) ?? [];
    if (!assignment) throw new ImportError('Expected name=value, with no space in the name.', line());
    at += assignment.length;
    if (padding) at += matchAt(/[ \t]*/y, text, at)!.length;

    let value = matchAt(REST_OF_LINE, text, at)!;
    const noteExpansion = () =>
      fromEnvironment(name) && notes.add('a shell would fill in the $ part; here it stays as written.', name);
    if (readsQuotes && /^["']/.test(value)) [value, at] = readQuoted(text, at, noteExpansion);
    else {
      at += value.length;
      if (readsQuotes) {
        // A # in JSON is part of a string.
        const comment = /^[[{]/.test(value) ? -1 : value.search(/[ \t]#/);
        if (comment >= 0 && fromEnvironment(name)) notes.add('what follows the # was read as a comment.', name);
        value = (comment < 0 ? value : value.slice(0, comment)).trim();
        if (EXPANSION.test(value)) noteExpansion();
      }
    }

    if (!readsQuotes && /^["']|\s#|\s$/.test(value))
      notes.add(
        "Airflow's import takes quotes, spaces and a # after the = for part of the value, and so does this.",
        name,
      );
    if (!isForShell && entries.has(name))
      throw new ImportError(
        `${name} is already on line ${entries.get(name)!.line()}. Airflow refuses that too.`,
        line(),
      );
    entries.set(name, { name, value, line });
  }
  return [...entries.values()];
}
