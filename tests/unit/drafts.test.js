import fc from 'fast-check';
import { expect, test } from 'vitest';
import { defaultScenario } from '../../src/lib/scenario/scenario';
import { withEdit, withLf } from '../../src/lib/ui/editor/line-ends';
import { OpenDraft } from '../../src/lib/ui/state/drafts/open-draft';
import { workFrom } from '../../src/lib/ui/state/drafts/parts';
import { titleOf } from '../../src/lib/ui/state/drafts/summary';
import { filledBoxes, noMocks, splitSecrets, withTabSecrets } from '../../src/lib/ui/state/secret-boxes';
import { tabSecrets } from '../../src/lib/ui/state/tab-secrets';
import { noNotes } from '../../src/lib/ui/state/work';

const awkward = fc.constantFrom(
  ...['\r\n', '\r', '\0', '\ufeff', '\ud800', 'WITHHELD', 'token_count::int', 'password=abc123', 'a://u:p@h?token=1'],
  '{"token": "abc"}',
);
const text = fc.array(fc.oneof(fc.string({ unit: 'binary' }), awkward), { maxLength: 5 }).map((all) => all.join(''));
const oddNames = fc.constantFrom('__proto__', 'constructor', '2', '', 'a', 'b', 'paths', 'notes', 'file:a');
const rows = (name, value) => fc.array(fc.tuple(name, value), { maxLength: 5 }).map(Object.fromEntries);

/** Edits to everything but the boxes that exist to hold a secret. */
const plainEdit = fc.record(
  {
    template: text,
    templateJson: fc.option(text),
    python: text,
    dagFile: fc.option(text),
    params: text,
    conf: text,
    files: rows(fc.oneof(oddNames, text), text),
    otherFields: rows(oddNames, text),
    settings: rows(fc.constantFrom('core.fernet_key', 'a'), text),
    variables: rows(fc.oneof(oddNames, fc.constantFrom('token_count', 'secret_name')), text),
    environment: rows(oddNames, text),
    connections: rows(oddNames, fc.record({ host: text, login: text })),
    xcoms: fc.array(fc.record({ taskId: text, key: fc.constant('password'), value: text }), { maxLength: 2 }),
  },
  { requiredKeys: [] },
);

const secretEdit = fc.record({
  variables: rows(fc.constantFrom('api_key', 'db_password', 'a'), text),
  environment: rows(fc.constantFrom('API_TOKEN', 'AIRFLOW_CONN_DB', 'A'), text),
  connections: rows(oddNames, fc.oneof(text, fc.record({ password: text, extra: text }, { requiredKeys: [] }))),
});

/** Saves each edit, lets only some of the saves finish, and reads the draft as the next visit would. */
function saveAndRead(edits) {
  const stored = [];
  let waiting;
  const draft = new OpenDraft({ stage: (pending) => (waiting = pending) }, { isFromLink: false });
  let work = { scenario: defaultScenario(), notes: noNotes() };
  for (const [changes, finishesEarlierSave] of edits) {
    const earlier = waiting;
    work = { ...work, scenario: { ...work.scenario, ...changes } };
    draft.save(work);
    if (!finishesEarlierSave || !earlier) continue;
    stored.push(...earlier.change.parts);
    earlier.onSettled(draft.id);
  }
  const journal = JSON.parse(JSON.stringify(waiting.change));
  return { typed: work.scenario, read: workFrom([...stored, ...journal.parts]).scenario, id: draft.id };
}

const editsOf = (edit) => fc.array(fc.tuple(edit, fc.boolean()), { minLength: 1, maxLength: 6 });

test('a draft comes back equal for any text, with its files in order', () => {
  fc.assert(
    fc.property(editsOf(plainEdit), (edits) => {
      const { typed, read } = saveAndRead(edits);
      expect(JSON.stringify(read)).toBe(JSON.stringify(typed));
    }),
    { numRuns: 500 },
  );
});

test('with its secrets it comes back equal in its own tab, and the device has none of them', () => {
  fc.assert(
    fc.property(editsOf(secretEdit), (edits) => {
      const { typed, read, id } = saveAndRead(edits);
      expect(JSON.stringify(withTabSecrets(read, tabSecrets.read(id)))).toBe(JSON.stringify(typed));
      const onDevice = new Map(filledBoxes(read).map((box) => [box.id, box.text]));
      for (const box of filledBoxes(typed)) expect(onDevice.get(box.id)).not.toBe(box.text);
    }),
    { numRuns: 500 },
  );
});

test.each([
  [
    { environment: { AIRFLOW_CONN_DB: 'mysql://me:pw@db/x' } },
    { environment: { AIRFLOW_CONN_DB: 'mysql://me:@db/x' } },
  ],
  [
    { environment: { AIRFLOW_CONN_DB: '{"host": "db", "password": "pw"}' } },
    { environment: { AIRFLOW_CONN_DB: '{"host": "db", "password": ""}' } },
  ],
  [{ variables: { api_key: 'WITHHELD' }, connections: { db: 'mysql://me:WITHHELD@db' } }, {}],
])('%j is stored with the changes %j', (mocks, blanked) => {
  expect(splitSecrets({ ...noMocks(), ...mocks }, noNotes()).blanked).toEqual(blanked);
});

test.each([
  [{ template: '\r\n  SELECT 1\r\nFROM t' }, 'SELECT 1'],
  [{ templateJson: '{\n  "day": "{{ ds }}"\n}' }, '"day": "{{ ds }}"'],
  [{ template: ' \n' }, 'Empty template'],
  [{ template: 'hidden', dagFile: 'with DAG(\n    "sales.daily",\n):' }, 'sales.daily'],
  [{ dagFile: '@dag(schedule=None, dag_id = "orders")\ndef other(): ...' }, 'orders'],
  [{ dagFile: '@dag(\n    schedule=None,\n)\ndef refunds(): ...' }, 'refunds'],
  [{ dagFile: '# Loads it all\nDAG(name)' }, '# Loads it all'],
])('the default name of %j is %j', (scenario, name) => {
  expect(titleOf({ ...defaultScenario(), ...scenario })).toBe(name);
});

test('an edit says what the editor shows, and changes no line end outside it', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', '\n', '\r\n', '\r')).map((all) => all.join(''));
  fc.assert(
    fc.property(lines, lines, (head, tail) => {
      expect(withLf(withEdit(head, withLf(tail)))).toBe(withLf(tail));
      expect(withEdit(`${head}x${tail}`, withLf(`${head}typed${tail}`))).toBe(`${head}typed${tail}`);
    }),
  );
  expect(withEdit('a\r\nb', 'a\nb\nc')).toBe('a\r\nb\r\nc');
});
