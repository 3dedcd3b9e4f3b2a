const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\d_%]+|[<>=!]+/gu) ?? [];

/**
 * How well something answers a search: 0 unless every word of it is found, and more the nearer they are to a name.
 * Punctuation and letter case do not count, so `{{ macros.ds_add() }}` finds what `ds_add` does.
 */
export function relevance(query: string, names: string[], text: string): number {
  const [nameWords, textWords] = [names.join(' '), text].map(wordsOf);
  const scores = wordsOf(query).map((word): number => {
    if (names.some((name) => wordsOf(name).at(-1) === word)) return 8;
    if (nameWords.some((other) => other.startsWith(word))) return 4;
    if (nameWords.some((other) => other.includes(word))) return 2;
    return textWords.some((other) => other.startsWith(word)) ? 1 : 0;
  });
  return scores.includes(0) ? 0 : scores.reduce((sum, score) => sum + score, 1);
}
