import { parseExtra } from '../../airflow/objects/connection-uri';
import { Dict } from '../../python/builtins/dict';
import { unlessRaised } from '../../python/errors';
import { writeJson } from '../../python/modules/json';
import type { Value } from '../../python/value';
import { ImportError, type Entry, type Reading } from './entries';

/** The value in the pair that an export writes for a variable with a description. */
function describedValue(given: Value): Value | undefined {
  if (!(given instanceof Dict) || given.len() !== 2) return undefined;
  const description = given.get('description');
  return typeof description === 'string' && description !== '' ? given.get('value') : undefined;
}

function withoutDescription({ name, value }: Entry, { rules, notes }: Reading): Value {
  const described = describedValue(value);
  if (described === undefined) {
    const isNearlyDescribed =
      value instanceof Dict && value.contains('value') && (value.len() === 1 || value.contains('description'));
    if (isNearlyDescribed && rules.exportsDescriptions)
      notes.add(
        `kept whole, as an export means it. Airflow ${rules.name}'s import may keep only what is under "value".`,
        name,
      );
    return value;
  }
  notes.add(
    rules.exportsDescriptions
      ? `read as a value with its description, as Airflow ${rules.name} exports one. A variable that holds just these two keys looks the same; if this is one, enter it by hand.`
      : `kept whole, since Airflow ${rules.name} exports no descriptions. If the file is from Airflow 3, the variable held only what is under "value".`,
    name,
  );
  return rules.exportsDescriptions ? described : value;
}

/** An export decodes every variable that is JSON, so it writes the same for `a` and `"a"`, or `1.1` and `1.10`. */
function noteWhatExportLoses(name: string, value: Value, { notes, names }: Reading): void {
  if (typeof value !== 'string') {
    const hasOneSpelling = value === null || typeof value === 'boolean' || typeof value === 'bigint';
    if (!hasOneSpelling && names.reads('var.value', name))
      notes.add(
        'an export drops the spacing, key order and spelling of numbers in JSON, so var.value may give other text in your Airflow.',
        name,
      );
  } else if (parseExtra(value) !== undefined || names.reads('var.json', name))
    notes.add(
      'kept as written. If the file is an export, the variable may have held this text in double quotes, which an export drops.',
      name,
    );
}

/** The text that the exporting Airflow held. Its own import would change some of these. */
export function heldVariable(entry: Entry, reading: Reading): string {
  const value = entry.kind ? entry.value : withoutDescription(entry, reading);
  if (reading.format === 'json' && !entry.kind) noteWhatExportLoses(entry.name, value, reading);
  if (typeof value === 'string') return value;
  // This is how `Variable.set` writes JSON.
  const json = unlessRaised(['TypeError'], () => writeJson(value, { indent: 2n }));
  if (json === undefined)
    throw new ImportError(
      `${entry.name} holds a date, which Airflow cannot store. Put quotes around it.`,
      entry.line(),
    );
  return json;
}
