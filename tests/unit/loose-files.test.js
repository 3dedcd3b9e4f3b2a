import { expect, it } from 'vitest';
import { defaultScenario } from '../../src/lib/scenario/scenario';
import { openFiles } from '../../src/lib/ui/task/open-files';

const dag = (body) => `from airflow import DAG\n${body}\ndag = DAG("a")\n`;
const open = (files, scenario = {}) =>
  openFiles(
    files.map(([name, text]) => new File([text], name)),
    () => ({ ...defaultScenario(), ...scenario }),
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

it('does not choose between files of one name', async () => {
  const dagFile = dag('SQL = ["orders/load.sql", "refunds/load.sql"]');
  await expect(open([['load.sql', 'a']], { dagFile })).rejects.toThrow('orders/load.sql, or refunds/load.sql');
  const twins = ['a', 'b'].map((text) => ['load.sql', text]);
  await expect(open(twins, { dagFile })).rejects.toThrow('Two of these are called load.sql');
});
