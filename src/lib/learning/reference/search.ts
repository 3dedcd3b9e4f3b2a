import { AIRFLOW_VERSIONS } from '../../scenario/scenario';
import { searchOver, type Searchable } from '../search';
import type { Entry } from './index';

/** Names that the newest version has dropped. */
export const isGone = ({ forms }: Entry) => forms.at(-1)!.scenario.airflow !== AIRFLOW_VERSIONS.at(-1);

const SELDOM_USED = /^macros\.(time|uuid|dateutil)\./;

function weightOf(entry: Entry): number {
  // Only the much used have keywords.
  if (entry.keywords) return 1.4;
  return isGone(entry) || SELDOM_USED.test(entry.name) ? 0.6 : 1;
}

function describe(entry: Entry): Searchable {
  const { name, aliases, keywords, doc, forms } = entry;
  const text = `${doc} ${forms.at(-1)!.parameters ?? ''}`;
  return { names: [name, ...aliases], keywords, text, weight: weightOf(entry) };
}

const CODE = /\{[{%]|[|(]/;
const STRINGS = /'[^']*'|"[^"]*"/g;
/** A name with what stands before it: `|`, `is`, `{%` or a dot. The name of an argument is passed over. */
const USES = /(\|\s*|\bis\s+(?:not\s+)?|\{%[-+]?\s*|\.)?\b([a-z_]\w*(?:\.[a-z_]\w*)*)\b(?!=[^=])/gi;

/** The entries that one use may stand for, the likeliest first. */
function entriesFor(before: string, path: string, entries: Entry[]): Entry[] {
  const named = (section: string) =>
    entries.filter((entry) => entry.section === section && [entry.name, ...entry.aliases].includes(path));
  if (before.startsWith('|')) return named('filter');
  if (before.startsWith('is')) return named('test');
  if (before.startsWith('{%')) return named('syntax');
  const known = entries.filter(
    ({ section, name }) => !before && !['filter', 'test'].includes(section) && `${path}.`.startsWith(`${name}.`),
  );
  known.sort((a, b) => b.name.length - a.name.length);
  const unexplained = path.slice(known[0]?.name.length ?? 0).split('.');
  const members = (before || known.length > 0 ? unexplained : unexplained.slice(1)).flatMap((member) =>
    entries.filter(({ section, name }) => section !== 'macro' && name.endsWith(`.${member}`)),
  );
  // `get` after an unknown value is more likely a dict's than that of `conn`.
  const methods = members.filter(({ section }) => section !== 'object');
  return [...known.slice(0, 1), ...(methods.length > 0 ? methods : members)];
}

/** The entries for the names in pasted code. The plain names of the context come last, as every tag has some. */
function entriesUsedIn(code: string, entries: Entry[]): Entry[] {
  const uses = code.replace(STRINGS, "''").matchAll(USES);
  const used = new Set([...uses].flatMap(([, before = '', path]) => entriesFor(before, path, entries)));
  return [...used].sort((a, b) => Number(a.section === 'context') - Number(b.section === 'context'));
}

/** Makes the search of the reference, which takes words or a pasted tag. */
export function searchOverEntries(entries: Entry[]): (query: string) => Entry[] {
  const byWords = searchOver(entries, describe);
  return (query) => {
    const used = CODE.test(query) ? entriesUsedIn(query, entries) : [];
    return used.length > 0 ? used : byWords(query);
  };
}
