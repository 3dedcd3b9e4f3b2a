const fenceFor = (text: string, shortest: number) =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), shortest));

/** A block of code that no text can close. */
export function codeBlock(text: string, language = 'text'): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** Code inside a line. Text that a line cannot show exactly is quoted as JSON. */
export function code(given: string): string {
  const text = /^$|^\s|\s$|\p{Cc}/u.test(given) ? JSON.stringify(given) : given;
  const [fence, gap] = [fenceFor(text, 1), text.includes('`') ? ' ' : ''];
  return fence + gap + text + gap + fence;
}
