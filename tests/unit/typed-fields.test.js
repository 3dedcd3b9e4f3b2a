import { describe, expect, it } from 'vitest';
import { render, ScenarioError } from '../../src/lib/index';

const manualAt = (logicalDate) => render({ template: '{{ ts }}', runType: 'manual', logicalDate });

describe('a field as people type it gives what the clean one gives', () => {
  it.each([
    '2024-03-29 23:30',
    ' 2024-03-29t23:30:00z ',
    '2024-03-29, 23:30:00 UTC',
    '2024/3/29 11:30 pm',
    '29.03.2024 23:30',
    '03/29/2024 23:30',
    '20240329T233000',
    'Fri, 29 Mar 2024 23:30:00 GMT',
    'March 29th, 2024 at 11:30PM',
    '2024-03-30T00:30+01:00',
    '30 march 2024 00:30 europe/berlin',
    'scheduled__2024-03-29T23:30:00+00:00',
    '1711755000',
  ])('the date %j', async (typed) =>
    expect(await manualAt(typed)).toMatchObject({ text: '2024-03-29T23:30:00+00:00' }),
  );

  it.each([
    ['params', '\ufeff{\r\n\r\n"a": [1.0, null, true]\r\n}\r\n', '{"a": [1.0, null, true]}'],
    ['params', "{'a': (1.0, None, True),}", '{"a": [1.0, null, true]}'],
    ['params', ' \n', '{}'],
    ['timezone', ' america/new york', 'America/New_York'],
    ['schedule', '"@Weekly" ', '@weekly'],
    ['schedule', ' 0  6 * * mon', '0 6 * * 1'],
    ['schedule', 'datetime.timedelta(1, hours = 6)', { days: 1, hours: 6 }],
    ['settings', { AIRFLOW__WEBSERVER__BASE_URL: 'https://a' }, { 'webserver.base_url': 'https://a' }],
    ['partitions', { 'a.t': 'ds=1\r\n\r\nds=2\r\n' }, { 'a.t': [{ ds: '1' }, { ds: '2' }] }],
  ])('%s %j', async (field, typed, clean) => {
    const scenario = {
      airflow: '2.10',
      template:
        "{{ params }} {{ data_interval_end }} {{ conf.get('webserver', 'base_url') }} {{ macros.hive.max_partition('a.t') }}",
      partitions: { 'a.t': [{ ds: '0' }] },
    };
    const expected = await render({ ...scenario, [field]: clean });
    expect(expected.type).toBe('str');
    expect(await render({ ...scenario, [field]: typed })).toEqual(expected);
  });
});

it.each([
  [{ logicalDate: '03/04/2024' }, 'logicalDate', /could be 3 April or 4 March/],
  [{ logicalDate: '2023-02-29' }, 'logicalDate', /February 2023 has no day 29/],
  [{ logicalDate: '2024-10-27 02:30 Europe/Berlin' }, 'logicalDate', /comes twice/],
  [{ logicalDate: 'soon' }, 'logicalDate', /Not a date/],
  [{ timezone: 'Berlin' }, 'timezone', /Did you mean Europe\/Berlin/],
  [{ schedule: '61 * * * *' }, 'schedule', /61/],
  [{ params: '{"a": }' }, 'params', /line 1 column 7/],
  [{ conf: '[1]' }, 'conf', /Expected an object/],
  [{ xcoms: [{ taskId: 'a', value: 'text' }] }, 'xcoms.0.value', /Not JSON/],
  [{ connections: { db: { port: 'x' } } }, 'connections.db.port', /number/],
  [{ airflow: '2.9' }, 'airflow', /2\.10/],
  [{ template: undefined }, 'template', /needs a template/],
])('%j is refused at its own field', async (fields, field, message) => {
  const error = await render({ template: 'x', ...fields }).catch((error) => error);
  expect(error).toBeInstanceOf(ScenarioError);
  expect(error).toMatchObject({ field, message: expect.stringMatching(message) });
});
