/**
 * Copies a selection inside a `pre` character for character. Chromium would drop a last line break and change no-break
 * spaces, and Firefox 140 would add blank lines at both ends.
 */
export function copyExactly(event: ClipboardEvent): void {
  const selection = getSelection();
  if (selection?.type !== 'Range' || selection.rangeCount !== 1) return;
  const range = selection.getRangeAt(0);
  const block = event.target instanceof Element ? event.target.closest('pre') : null;
  if (!block?.contains(range.commonAncestorContainer)) return;
  event.clipboardData?.setData('text/plain', range.toString());
  event.preventDefault();
}
