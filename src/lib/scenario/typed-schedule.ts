import { TIME_UNITS, type FullScenario, type TimeDeltaArguments } from './scenario';

type Schedule = FullScenario['schedule'];

function readTimeDelta(text: string): TimeDeltaArguments | undefined {
  const list = /^(?:datetime\.)?timedelta\((.*)\)$/i.exec(text)?.[1].replace(/,\s*$/, '');
  const amounts = list?.split(',').map((part, index) => {
    const [, unit = index === 0 ? 'days' : '', amount] =
      /^\s*(?:(\w+)\s*=\s*)?(-?(?:\d*\.)?\d+)\s*$/.exec(part.toLowerCase()) ?? [];
    return amount && TIME_UNITS.some((known) => known === unit) ? ([unit, Number(amount)] as const) : undefined;
  });
  return amounts?.every((amount) => amount !== undefined) ? Object.fromEntries(amounts) : undefined;
}

/** A schedule as people type or paste it: a cron, a preset, `timedelta(hours=6)` or `None`. */
export function readSchedule(given: Schedule): Schedule {
  if (typeof given !== 'string') return given;
  const text = given.trim().replace(/^(["'])(.*)\1$/, '$2');
  if (/^(none|null)$/i.test(text)) return null;
  return readTimeDelta(text) ?? (text.startsWith('@') ? text.toLowerCase() : text);
}

export function scheduleText(schedule: Schedule): string {
  if (schedule === null || typeof schedule === 'string') return schedule ?? 'None';
  return `timedelta(${Object.entries(schedule)
    .map((amount) => amount.join('='))
    .join(', ')})`;
}
