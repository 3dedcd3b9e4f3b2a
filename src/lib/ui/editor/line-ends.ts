export const withLf = (text: string) => text.replace(/\r\n?/g, '\n');

/** Where in `text` an offset into `withLf(text)` falls. */
function offsetIn(text: string, offset: number): number {
  let found = offset;
  for (let at = text.indexOf('\r\n'); at >= 0 && at < found; at = text.indexOf('\r\n', at + 2)) found++;
  return found;
}

/** Text areas and Monaco give all lines one ending. This makes their edit in `original`, and leaves the rest as it was. */
export function withEdit(original: string, edited: string): string {
  const after = withLf(edited);
  if (!original.includes('\r')) return after;
  const before = withLf(original);
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const lineEnd = original.includes('\r\n') ? '\r\n' : '\n';
  const typed = after.slice(head, after.length - tail).replaceAll('\n', lineEnd);
  const result =
    original.slice(0, offsetIn(original, head)) + typed + original.slice(offsetIn(original, before.length - tail));
  // A lone CR may have come to stand before an LF, which would make one line end of two.
  return withLf(result) === after ? result : after;
}
