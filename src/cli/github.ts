import type { Position } from '../lib/assist/check/report';
import type { Target } from './targets';

const data = (text: string) => text.replace(/[%\p{Cc}]/gu, encodeURIComponent);
const property = (text: string) => data(text).replace(/[:,]/g, encodeURIComponent);

/** A workflow command that GitHub shows on the line. It wants the path from the repository's root, where a step runs. */
export function annotation(
  level: 'error' | 'warning' | 'notice',
  title: string,
  message: string,
  at: Position,
  target: Target,
): string {
  const file = property(target.fromHere(at.file));
  return `::${level} file=${file},line=${at.line},col=${at.column},title=${property(title)}::${data(message)}`;
}
