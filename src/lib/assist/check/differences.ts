import type { Rendered } from '../../airflow/outcome';

const SHOWN_AROUND = 60;

/** A list or dict prints on one line, with `\n` for the line ends of its strings. */
const linesOf = ({ type, text, masked }: Rendered) =>
  (masked ?? text).split(type === 'str' ? '\n' : /\\n|(?<=['\]}]), (?=['[{])/);

/** Two lines, each cut to the stretch around where they begin to differ. */
function around(line: string, other = ''): string {
  let same = 0;
  while (same < line.length && line[same] === other[same]) same++;
  const start = Math.max(same - SHOWN_AROUND, 0);
  const end = same + 2 * SHOWN_AROUND;
  return `${start > 0 ? '…' : ''}${line.slice(start, end).trim()}${end < line.length ? '…' : ''}`;
}

/** The lines that only the first text has, and those that only the second has. */
export function differingLines(before: Rendered, after: Rendered): [removed: string[], added: string[]] {
  const onlyIn = (one: Rendered, other: Rendered) => {
    const shared = new Set(linesOf(other));
    return linesOf(one).filter((line) => !shared.has(line));
  };
  const removed = onlyIn(before, after);
  const added = onlyIn(after, before);
  return [
    removed.map((line, index) => around(line, added[index])),
    added.map((line, index) => around(line, removed[index])),
  ];
}
