import { expect, it } from 'vitest';
import { buildReference } from '../../src/lib/learning/reference';
import { searchOverEntries } from '../../src/lib/learning/reference/search';

const entries = (await buildReference()).flatMap((section) => section.entries);
const search = searchOverEntries(entries);
const anchorsFor = (query) => search(query).map(({ anchor }) => anchor);

it.each([
  ['parse json', 'macro-json.loads'],
  ['lowercase', 'filter-lower'],
  ['lower case', 'filter-lower'],
  ['split', 'string-split'],
  ['time zone', 'date-in_timezone'],
  ['ds', 'context-ds'],
  [' DS_ADD ', 'macro-ds_add'],
  ['macros.ds_add', 'macro-ds_add'],
  ['execution_date', 'context-execution_date'],
  ['xcom_pul', 'object-ti.xcom_pull'],
  ['in', 'test-in'],
  ['>=', 'test-ge'],
  ['first day of month', 'date-start_of'],
  ['to json', 'filter-tojson'],
  ['iso format', 'date-isoformat'],
  ['how do I get the dag name', 'object-dag.dag_id'],
  ['default value', 'filter-default'],
  ['join list with commas', 'filter-join'],
  ['for loop', 'syntax-for'],
  ['if else', 'syntax-if'],
  ['substring', 'syntax-slice'],
  ['concatenate strings', 'syntax-concatenate'],
  ['remove whitespace', 'filter-trim'],
  ['url encode', 'filter-urlencode'],
  ['day of week', 'date-day_of_week'],
  ['week number', 'date-week_of_year'],
  ['retry number', 'object-ti.try_number'],
  ['current time', 'macro-datetime.now'],
  ['add hours', 'date-add'],
  ['random uuid', 'macro-uuid.uuid4'],
  ['len', 'filter-length'],
  ['replce', 'filter-replace'],
])('%j finds %s first', (query, anchor) => expect(anchorsFor(query)[0]).toBe(anchor));

it.each([
  ['epoch', ['date-int_timestamp', 'recipe-epoch', 'macro-datetime.fromtimestamp']],
  ['secret', ['context-var', 'context-conn', 'object-conn.warehouse.password']],
  ['subtract 7 days', ['macro-ds_add', 'date-subtract']],
  ['string to date', ['macro-datetime.strptime', 'macro-dateutil.parser.parse']],
  ['format date', ['date-format', 'date-strftime', 'macro-ds_format']],
  ['last day of previous month', ['recipe-previous-month']],
  ['escape quotes', ['filter-replace', 'recipe-in-list']],
])('%j has %j among its first five', (query, anchors) =>
  expect(anchorsFor(query).slice(0, 5)).toEqual(expect.arrayContaining(anchors)),
);

it.each([
  ['{{ macros.ds_add(ds, -7) }}', ['macro-ds_add', 'context-ds']],
  ["{{ ds | replace('-', 'upper') }}", ['filter-replace', 'context-ds']],
  ["{{ task_instance.xcom_pull(task_ids='a', default=1) }}", ['object-ti.xcom_pull', 'context-task_instance']],
  ["{{ logical_date.in_tz('UTC').strftime('%H') }}", ['date-in_tz', 'date-strftime']],
  ['{% if params.x is not defined %}', ['syntax-if', 'test-defined', 'context-params']],
  ['{{ conn.pg.host }}', ['object-conn.warehouse.host', 'context-conn']],
  ["{{ dag_run.conf.get('day') }}", ['object-dag_run.conf', 'dict-get']],
  ["ds.split('-')[0]", ['string-split', 'context-ds']],
  ['{{ XCom_Pull }}', ['object-ti.xcom_pull']],
])('the pasted %s finds what it uses', (query, anchors) => expect(anchorsFor(query)).toEqual(anchors));

it('finds every entry among the first five for its own name', () => {
  const lost = entries.filter((entry) => !search(entry.name).slice(0, 5).includes(entry));
  expect(lost.map(({ anchor }) => anchor)).toEqual([]);
});

it.each(['no such thing', '???', '{{ }}', '\\('])('%j finds nothing', (query) => expect(search(query)).toEqual([]));
