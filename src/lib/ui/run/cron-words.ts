import cronstrue from 'cronstrue';

const ALIASES = new Map(Object.entries({ '@midnight': '0 0 * * *', '@annually': '0 0 1 1 *' }));

/** A cron in words, as croniter means it: seconds come last, and a day and a weekday are OR-ed. */
export function cronInWords(expression: string): string {
  const [minute, hour, day, month, weekday, ...rest] = (ALIASES.get(expression) ?? expression)
    .toUpperCase()
    .replace(/\b(\w+)-\1\b/g, '*')
    .replace(/\b([LW])(\d+)/g, '$2$1')
    .replace(/\*\/1\b|\?/g, '*')
    .split(/\s+/);
  const describe = (days: string, weekdays: string) =>
    cronstrue.toString([...rest.slice(0, 1), minute, hour, days, month, weekdays, ...rest.slice(1)].join(' '), {
      use24HourTimeFormat: true,
    });
  try {
    if (day !== '*' && weekday !== '*')
      return `${describe(day, '*')}; or ${describe('*', weekday)
        .replace(/^\w/, (first) => first.toLowerCase())
        .replace('only ', '')}`;
    return describe(day, weekday).replace(/^At ([\d:]+(?:(?:,| and) [\d:]+)*)$/, 'Every day at $1');
  } catch {
    // croniter accepts a few spellings that cronstrue does not.
    return 'On this cron';
  }
}
