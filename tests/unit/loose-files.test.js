import { expect, it, vi } from 'vitest';
import { defaultScenario } from '../../src/lib/scenario/scenario';
import { problemWithPaths } from '../../src/lib/ui/task/loose-files';
import { openFiles } from '../../src/lib/ui/task/open-files';

const dag = (body) => `from airflow import DAG\n${body}\ndag = DAG("a")\n`;
const neverAsk = () => expect.unreachable('The place is clear.');
const open = (files, scenario = {}, ask = neverAsk) =>
  openFiles(
    files.map(([name, text]) => new File([text], name)),
    () => ({ ...defaultScenario(), ...scenario }),
    ask,
  );

it.each([
  ['from team.common import tables', 'team/common/tables.py'],
  ['from team import (\n    owners,\n    tables as t,\n)', 'team/tables.py'],
  ['from team.tables import ORDERS', 'team/tables.py'],
  ['import os, team.tables as t', 'team/tables.py'],
  ['import tables', 'tables.py'],
])('files a helper by %j', async (statement, path) => {
  const { files } = await open([['tables.py', 'X = 1']], { dagFile: dag(statement) });
  expect(files).toEqual({ [path]: 'X = 1' });
});

it('keeps the DAG when its helper makes DAGs too', async () => {
  const [main, factory] = [dag('from team.factory import make'), dag('def make(): ...')];
  const alone = await open([['factory.py', factory]], { dagFile: main });
  expect(alone).not.toHaveProperty('dagFile');
  expect(alone.files).toEqual({ 'team/factory.py': factory });
  const together = await open([
    ['factory.py', factory],
    ['main.py', main],
  ]);
  expect(together).toMatchObject({ dagFile: main, files: { 'team/factory.py': factory } });
});

it('files a helper that only another helper imports', async () => {
  const scenario = { dagFile: dag('import team.make'), files: { 'team/make.py': 'from team.sql import names' } };
  expect((await open([['names.py', 'X = 1']], scenario)).files).toHaveProperty(['team/sql/names.py']);
});

const TWO_PLACES = { dagFile: dag('SQL = ["orders/load.sql", "refunds/load.sql"]') };

it('asks which of two places is meant, and opens nothing without an answer', async () => {
  const ask = vi.fn().mockResolvedValueOnce(['refunds/load.sql']);
  expect((await open([['load.sql', 'a']], TWO_PLACES, ask)).files).toEqual({ 'refunds/load.sql': 'a' });
  expect(ask.mock.calls[0][0]).toMatchObject([{ paths: ['orders/load.sql', 'refunds/load.sql'], isClear: false }]);
  expect(await open([['load.sql', 'a']], TWO_PLACES, ask)).toBeUndefined();
});

it.each([TWO_PLACES, {}])('asks about two files of one name (%#)', async (scenario) => {
  const twins = ['a', 'b'].map((text) => ['load.sql', text]);
  const { files } = await open(twins, scenario, async () => ['refunds/load.sql', 'orders/load.sql']);
  expect(files).toEqual({ 'refunds/load.sql': 'a', 'orders/load.sql': 'b' });
});

it("replaces a folder's only file of that name, and asks about one that it lacks", async () => {
  const files = { 'dags/a.py': dag('import team.names'), 'dags/sql/load.sql': 'old' };
  const folder = { dagPath: 'dags/a.py', files };
  expect((await open([['load.sql', 'new']], folder)).files).toEqual({ ...files, 'dags/sql/load.sql': 'new' });
  for (const [name, path] of Object.entries({ 'names.py': 'dags/team/names.py', 'other.py': 'dags/other.py' })) {
    const ask = vi.fn(async ([{ paths }]) => paths);
    const changes = await open([[name, 'X = 1']], folder, ask);
    expect([changes.dagFile, changes.files]).toEqual([undefined, { ...files, [path]: 'X = 1' }]);
    expect(ask).toHaveBeenCalledOnce();
  }
});

it.each([
  [['a.sql', 'sql/.hidden.sql'], undefined],
  [['a.sql', ''], 'Give each file a path.'],
  [['a.sql', 'a.sql'], 'Two files cannot both be a.sql.'],
  ...['../a.sql', '/a.sql', 'sql/', 'sql\\a.sql'].map((path) => [
    [path],
    expect.stringContaining('not the path of a file'),
  ]),
])('the paths %j have the problem %j', (paths, problem) => expect(problemWithPaths(paths)).toEqual(problem));
