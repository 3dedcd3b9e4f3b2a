/** `2024-03-29T23:30:00Z` as `2024-03-29 23:30 UTC`. Any other spelling stays as it was typed. */
export function readableInstant(text: string | null): string {
  return text?.replace(/^(\d{4}-\d\d-\d\d)T(\d\d:\d\d)(?::00|(:\d\d(?:\.\d+)?))(?:Z|\+00:00)$/, '$1 $2$3 UTC') ?? '';
}

/** Python's `2 days, 6:00:00` as `2 days 6 hours`. */
export function readableDelta(text: string): string {
  const [days, clock] = text.includes(',') ? text.split(', ') : ['', text];
  const parts = clock
    .split(':')
    .map((amount, index) =>
      Number(amount)
        ? `${Number(amount)} ${['hour', 'minute', 'second'][index]}${Number(amount) === 1 ? '' : 's'}`
        : '',
    );
  return [days, ...parts]
    .filter(Boolean)
    .join(' ')
    .replace(/^1 (\w+)$/, '$1');
}
