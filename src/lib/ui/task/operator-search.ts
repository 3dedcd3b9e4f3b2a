import type { ListedOperator } from '../../airflow/operators/catalog';

const plain = (text: string) => text.toLowerCase().replace(/[^a-z\d]/g, '');

/**
 * The operators whose name or provider has every word of a search. A whole name comes first, then the most used, then
 * names that begin with it, and the shortest before longer ones.
 */
export function searchOperators<Listed extends ListedOperator>(
  query: string,
  all: Listed[],
  popular: string[],
): Listed[] {
  const words = query
    .split(/[\s._]+/)
    .map(plain)
    .filter(Boolean);
  if (words.length === 0) return popular.flatMap((name) => all.find((operator) => operator.name === name) ?? []);
  const typed = words.join('');
  function rank({ name }: Listed): number {
    const tests = [
      plain(name) === typed || plain(name) === `${typed}operator`,
      popular.includes(name),
      plain(name).startsWith(words[0]),
      words.every((word) => plain(name).includes(word)),
      true,
    ];
    return tests.indexOf(true);
  }
  const seen = new Set<string>();
  return all
    .filter(({ name, module }) => words.every((word) => plain(name).includes(word) || isPartOf(module, word)))
    .filter(({ name }) => !seen.has(name) && seen.add(name))
    .map((operator) => ({ operator, rank: rank(operator) }))
    .sort((a, b) => a.rank - b.rank || a.operator.name.length - b.operator.name.length)
    .map(({ operator }) => operator);
}

const isPartOf = (module: string, word: string) => module.split(/[._]/).includes(word);
