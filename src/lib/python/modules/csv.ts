import { allocateItems } from '../budget';
import { Dict } from '../builtins/dict';
import { PyIterator } from '../builtins/iterator';
import { Module } from '../callable';
import { NotSimulated } from '../errors';
import { isPython36 } from '../runtime';
import { eachItem, toList } from '../sequences';
import { func } from '../type';
import type { Value } from '../value';
import { chargedByCharacter, textArgument } from './arguments';
import { refuseKeywords } from './json';

const FIELD_SIZE_LIMIT = 131_072;

/** The rows of some lines in Excel's dialect, where a quoted field may go on over several. */
function* rowsOf(lines: Value, delimiter: string): Generator<Value[]> {
  let row: string[] = [];
  let field = '';
  let state: 'start' | 'plain' | 'quoted' | 'afterQuote' = 'start';
  for (const item of eachItem(lines)) {
    const line = chargedByCharacter(textArgument(item, 'csv.reader'), 2);
    const content = line.replace(/\r?\n$|\r$/, '');
    for (const character of content) {
      if (state === 'quoted' && character === '"') state = 'afterQuote';
      else if (state === 'quoted') field += character;
      else if (character === '\n' || character === '\r') throw new NotSimulated('a line break within a line of CSV');
      else if (character === delimiter) {
        allocateItems(1);
        row.push(field);
        field = '';
        state = 'start';
      } else if (character === '"' && state !== 'plain') {
        if (state === 'afterQuote') field += character;
        state = 'quoted';
      } else {
        field += character;
        state = 'plain';
      }
      if (field.length > FIELD_SIZE_LIMIT) throw new NotSimulated('a field of CSV that is too long for Python');
    }
    if (state === 'quoted') {
      field += line.slice(content.length);
      continue;
    }
    allocateItems(4);
    yield row.length === 0 && state === 'start' ? [] : [...row, field];
    row = [];
    field = '';
    state = 'start';
  }
  if (state === 'quoted') yield [...row, field];
}

function* dictsOf(rows: Iterable<Value[]>, given: Value): Generator<Value> {
  let names = given === null ? undefined : toList(given);
  for (const row of rows) {
    if (!names) names = row;
    else if (row.length > 0) {
      const record = new Dict(names.map((name, index) => [name, row[index] ?? null]));
      if (row.length > names.length) record.set(null, row.slice(names.length));
      yield record;
    }
  }
}

function checked(delimiter: string, others: Dict): string {
  refuseKeywords(others, 'csv');
  if (!/^[^"\r\n]$/u.test(delimiter)) throw new NotSimulated('this delimiter of CSV');
  return delimiter;
}

export const csvModule = new Module('csv', () => [
  func(
    "def reader(iterable, /, *, delimiter: str = ',', **others)",
    'Each row as a list.',
    (lines, delimiter: string, others: Dict) => new PyIterator(rowsOf(lines, checked(delimiter, others)), 'csv.reader'),
  ),
  func(
    "def DictReader(f, fieldnames=None, *, delimiter: str = ',', **others)",
    'Each row as a dict.',
    (lines, names, delimiter: string, others: Dict) => {
      if (isPython36()) throw new NotSimulated("Python 3.6's DictReader, whose rows are ordered dicts");
      return new PyIterator(dictsOf(rowsOf(lines, checked(delimiter, others)), names), 'csv.DictReader');
    },
  ),
]);
