import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { defaultScenario } from '../../src/lib/scenario/scenario';
import { chooseEntries } from '../../src/lib/ui/folder/entries';
import { changesBetween, FileResults } from '../../src/lib/ui/folder/file-results';
import { fileRows, inTreeOrder } from '../../src/lib/ui/folder/file-rows';
import { readZip } from '../../src/lib/ui/folder/read-zip';
import { fileChanges, withFileChanges } from '../../src/lib/ui/worker/file-changes';

const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));
const read = (bytes) => readZip(new File([bytes], 'team.zip'));

test('a zip keeps its paths below its one folder, and nothing that leads out or belongs to a tool', async () => {
  const left = ['../a.py', 'repo/../../a.py', '/etc/a.py', 'C:\\a.py', '__MACOSX/repo/._a.py', 'repo/.git/config'];
  const folder = await read(
    zipOf({
      ...Object.fromEntries(left.map((path) => [path, 'x'])),
      'repo/a/load.sql': 'A',
      'repo\\b\\load.sql': '\ufeffB\r\n',
      './repo/constructor': 'C',
      'repo/env/pyvenv.cfg': '',
      'repo/env/bin/tool.py': 'x',
      'repo/logo.png': '\0',
    }),
  );
  expect(folder).toEqual({
    name: 'repo',
    prefix: '',
    notes: [],
    files: { 'a/load.sql': 'A', 'b/load.sql': '\ufeffB\r\n', constructor: 'C' },
  });
});

test('code that is left out is named, and data is not', async () => {
  const latin1 = Buffer.from('# café', 'latin1');
  const large = new Uint8Array(20_000_001).fill(32);
  const zip = zipSync(
    { 'a.py': latin1, '._a.py': latin1, 'rows.csv': latin1, 'b.sql': large, 'b.json': large },
    { level: 0 },
  );
  expect((await read(zip)).notes).toEqual([
    'a.py was left out, as it is not UTF-8 text.',
    'b.sql was left out, as it is too large.',
  ]);
});

test('a folder that its files import by name keeps that name', async () => {
  const { files } = await read(zipOf({ 'a.py': 'from team.b import c', 'b.py': '' }));
  expect(Object.keys(files)).toEqual(['team/a.py', 'team/b.py']);
});

test('a zip that understates the size of a file is refused', async () => {
  const zip = zipOf({ 'a.py': 'x'.repeat(1_000_000) });
  const directory = Buffer.from(zip).lastIndexOf('PK\x01\x02');
  new DataView(zip.buffer).setUint32(directory + 24, 10, true);
  await expect(read(zip)).rejects.toThrow('not of the sizes that it states');
});

test('the limits apply before anything is read', () => {
  const entries = (count, size) => Array.from({ length: count }, (_, index) => ({ path: `${index}.sql`, size }));
  expect(() => chooseEntries(entries(101, 5_000_000))).toThrow('more than 500,000,000 bytes');
  expect(() => chooseEntries(entries(100_001, 1))).toThrow('more than 100,000 files');
  expect(chooseEntries([{ path: 'rows.csv', size: 6_000_000 }]).chosen.size).toBe(0);
});

test('changes carry only what differs, and rebuild the files in their order', () => {
  const before = { a: '1', b: '2', c: '3' };
  expect(fileChanges(before, { ...before, b: '4' })).toEqual({ texts: { b: '4' } });
  const after = JSON.parse('{"c": "3", "__proto__": "5", "a": ""}');
  expect(Object.entries(withFileChanges(before, fileChanges(before, after)))).toEqual(Object.entries(after));
});

test('an edit outdates what read the file, even while that is being checked', () => {
  const folder = { ...defaultScenario(), files: { 'a.py': '', 'b.py': '', 'q.sql': '' } };
  const edit = changesBetween(folder, { ...folder, files: { ...folder.files, 'q.sql': '1' } });
  const checks = new FileResults();
  checks.setPaths(['a.py', 'b.py']);
  checks.receive('a.py', { filesRead: ['a.py', 'q.sql'] }, edit);
  checks.receive('b.py', { filesRead: ['b.py'] }, edit);
  expect([...checks.due]).toEqual(['a.py']);
  expect(changesBetween(folder, { ...folder, files: { ...folder.files, 'new.sql': '' } })).toBe('all');
  expect(changesBetween(folder, { ...folder, variables: { a: '1' } })).toBe('all');
});

test('a tree lists folders first, and only what is unfolded', () => {
  const paths = inTreeOrder(['b.py', 'sql/x.sql', 'A.py', 'dags/z.py', 'dags/lib/y.py']);
  const rows = fileRows(paths, (folder) => folder === 'dags/');
  expect(rows.map(({ key }) => key)).toEqual(['dags/', 'dags/lib/', 'dags/z.py', 'sql/', 'A.py', 'b.py']);
});
