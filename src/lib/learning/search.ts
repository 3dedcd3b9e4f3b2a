import MiniSearch from 'minisearch';
import { stemmer } from 'stemmer';

/** What a search reads of one thing. */
export interface Searchable {
  names: string[];
  /** Other words that people have for it. */
  keywords?: string;
  text: string;
  /** Above 1 for what is often wanted, and below it for what seldom is. */
  weight?: number;
}

const BOOST = { ownName: 4, keywords: 4, names: 1.5, text: 1 };

/** People write these as one word or as two. */
const COMPOUNDS =
  /\b(time|lower|upper|white|week|new|sub)[ -](zones?|stamps?|case|space|days?(?! of)|lines?|strings?)\b/g;

/** The words of a question that say nothing of its subject. Several are names too, such as `in` and `at`. */
const FILLERS = new Set(
  `a an and airflow as at by can check convert do does from get how i if in into is it jinja make my of on or set template
  the to use what with`.split(/\s+/),
);

const wordsOf = (text: string) =>
  text
    .toLowerCase()
    .replace(COMPOUNDS, '$1$2')
    .match(/[\p{L}\d_%]+|[<>=!]+|~/gu) ?? [];

/** `in_timezone` is found by either part too. The word is kept beside its stem, for a search that is half typed. */
function termsOf(word: string, field?: string): string[] {
  const words = field === 'ownName' ? [word] : [word, ...word.split('_')];
  return [...new Set(words.flatMap((part) => [part, stemmer(part)]))].filter(Boolean);
}

function documentOf({ names, keywords, text }: Searchable, id: number) {
  const ownNames = names.filter((name) => !name.includes(' ')).map((name) => name.split('.').at(-1));
  return { id, ownName: ownNames.join(' '), names: names.join(' '), keywords, text };
}

/**
 * Makes a search that gives the best first, and everything for an empty query. It wants every word. Failing that it allows
 * a slip in each, and failing that it takes what has at least half of them.
 */
export function searchOver<Item>(items: Item[], describe: (item: Item) => Searchable): (query: string) => Item[] {
  const described = items.map(describe);
  const weightOf = (id: number) => described[id].weight ?? 1;
  const index = new MiniSearch({
    fields: Object.keys(BOOST),
    tokenize: wordsOf,
    processTerm: termsOf,
    searchOptions: {
      boost: BOOST,
      boostDocument: weightOf,
      // A long list of keywords, or a long name, makes no single word of it count for less.
      bm25: { k: 1.2, b: 0.2, d: 0.5 },
      prefix: true,
      processTerm: stemmer,
    },
  });
  index.addAll(described.map(documentOf));

  function find(words: string[]) {
    const query = words.join(' ');
    const exact = index.search(query, { combineWith: 'AND' });
    if (exact.length > 0) return exact;
    const fuzzy = (term: string) => term.length > 4 && 0.2;
    const near = index.search(query, { combineWith: 'AND', fuzzy });
    if (near.length > 0) return near;
    return index.search(query, { prefix: false }).filter(({ queryTerms }) => queryTerms.length * 2 >= words.length);
  }

  /** `day of week` and `to json` spell a name, as `ds` does. */
  function namedBy(query: string, words: string[]): Item[] {
    const spellings = [query.trim(), ...(words.length > 1 ? [words.join('_'), words.join('')] : [])];
    const isSpelled = (name: string) => spellings.some((spelling) => `.${name}`.endsWith(`.${spelling}`));
    const named = [...described.keys()].filter((id) => described[id].names.some(isSpelled));
    return named.sort((a, b) => weightOf(b) - weightOf(a)).map((id) => items[id]);
  }

  return (query) => {
    if (!query.trim()) return items;
    const words = wordsOf(query);
    const telling = words.filter((word) => !FILLERS.has(word));
    const found = find(telling.length > 0 ? telling : words).map(({ id }) => items[id]);
    return [...new Set([...namedBy(query, words), ...found])];
  };
}
