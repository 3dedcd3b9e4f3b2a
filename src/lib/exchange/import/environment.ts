import { Dict } from '../../python/builtins/dict';
import { str } from '../../python/repr';
import { HARMLESS_SETTINGS } from '../settings';
import { ImportError, type Entry } from './entries';

/** The setting that an `AIRFLOW__SECTION__KEY` name stands for, if it may become one. Links do not withhold settings. */
export function settingOf(name: string): string | undefined {
  const [, section, key] = /^AIRFLOW__([A-Z\d]+)__([A-Z\d_]+)$/.exec(name) ?? [];
  const setting = `${section}.${key}`.toLowerCase();
  return HARMLESS_SETTINGS.has(setting) ? setting : undefined;
}

export function environmentValue({ name, value, written, line }: Entry): string {
  if (!/^[\p{L}\p{N}_.-]+$/u.test(name))
    throw new ImportError(`${name.slice(0, 60)} is no name for an environment variable.`, line());
  if (typeof value === 'string') return value;
  if (value instanceof Dict || Array.isArray(value))
    throw new ImportError(`${name} holds several values, but an environment variable is one text.`, line());
  // `true`, `010` and `1.10` are text here.
  return written?.() ?? str(value);
}
