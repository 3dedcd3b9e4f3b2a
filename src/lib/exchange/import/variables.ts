import { Dict } from '../../python/builtins/dict';
import { truthy } from '../../python/compare';
import { unlessRaised } from '../../python/errors';
import { writeJson } from '../../python/modules/json';
import { ImportError, type Entry, type Notes } from './entries';
import type { ImportRules } from './rules';

/** The text that Airflow would store. */
export function storedVariable({ name, value: given, line, kind }: Entry, rules: ImportRules, notes: Notes): string {
  let value = given;
  // An environment variable never passes through the import command.
  if (Array.isArray(value) && rules.unwrapsLists && !kind) {
    if (value.length === 1) {
      value = value[0];
      notes.add(`Airflow ${rules.name} imports a list of one item as that item, and so does this.`, name);
    } else notes.add(`kept as a list, though Airflow ${rules.name} refuses to import a file that has one.`, name);
  }
  if (value instanceof Dict && value.contains('value') && !kind) {
    if (rules.readsDescriptions && truthy(value.get('value')!)) {
      if (value.len() > 1 + Number(value.contains('description')))
        notes.add(`Airflow ${rules.name} keeps only what is under "value", and so does this.`, name);
      value = value.get('value')!;
    } else if (value.contains('description'))
      notes.add(`Airflow ${rules.name} stores the description and the value together as JSON, and so does this.`, name);
  }
  if (typeof value === 'string') return value;
  const json = unlessRaised(['TypeError'], () => writeJson(value, { indent: 2n }));
  if (json === undefined)
    throw new ImportError(`${name} holds a date, which Airflow cannot store. Put quotes around it.`, line());
  return json;
}
