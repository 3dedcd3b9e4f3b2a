import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parser } from '@lezer/python';
import { marked } from 'marked';
import { describe, expect, it, onTestFinished } from 'vitest';
import { word, writeFile } from '../../src/lib/exchange/reproduction/shell';
import { fromLink, render, toReport, toReproduction } from '../../src/lib/index';
import { AWKWARD_TEXTS, scenarioHolding } from '../differential/awkward.js';
import { NOT_REPRODUCED, REPRODUCED } from '../differential/commands.js';

// tests/differential/downloads.js runs the downloads in real Airflow.

const BASE = 'https://example.com/';

function tokensOf(markdown) {
  const tokens = [];
  marked.walkTokens(marked.lexer(markdown), (token) => void tokens.push(token));
  return tokens;
}

describe.each(AWKWARD_TEXTS)('%j stays data', (text) => {
  it('in a report', async () => {
    const scenario = { ...scenarioHolding(text), hostname: text };
    scenario.files[text] = 'file';
    const tokens = tokensOf(await toReport(scenario, BASE));
    const blocks = tokens.filter(({ type }) => type === 'code').map((block) => block.text.trimEnd());
    // Markdown reads every kind of line break as one.
    for (const wanted of [scenario.template, scenario.params, text, (await render(scenario)).text])
      expect(blocks).toContain(wanted.replaceAll('\r\n', '\n').trimEnd());
    expect(tokens.filter(({ type }) => ['html', 'image', 'link'].includes(type))).toEqual([
      expect.objectContaining({ href: expect.stringContaining(`${BASE}#v1=`) }),
    ]);
  });

  it('in a DAG file', async () => {
    const shapeOf = async (value) => {
      const { dagFile } = await toReproduction({ template: 'x', params: JSON.stringify({ name: value }) });
      return parser
        .parse(dagFile)
        .toString()
        .match(/⚠|\w+Statement|CallExpression/g);
    };
    expect(await shapeOf(text)).toEqual(await shapeOf('plain'));
  });

  it.skipIf(process.platform === 'win32')('in a shell', () => {
    const cwd = mkdtempSync(join(tmpdir(), 'reproduction-'));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    const printed = execFileSync('sh', { cwd, input: `${writeFile("it's", text)}\nprintf %s ${word(text)}` });
    expect([String(printed), readFileSync(join(cwd, "it's"), 'utf8')]).toEqual([text, text]);
  });
});

describe('secrets', () => {
  const scenario = {
    airflow: '2.10',
    template: '{{ conn.db.password | upper }} {{ var.value.bucket }}',
    connections: { db: { password: 'hunter' }, unused: { host: 'elsewhere' } },
    variables: { bucket: 'lakeside' },
    imported: { variables: ['bucket'] },
  };

  it('reach neither a report, its output, its link nor a download', async () => {
    const report = await toReport(scenario, BASE);
    const linked = await fromLink(/<(.*)>/.exec(report)[1]);
    expect(JSON.stringify([report, linked, await toReproduction(scenario)])).not.toMatch(/hunter|lakeside|elsewhere/i);
    expect(report).toContain('Airflow 2.10.0');
    expect(report).toContain('\nWITHHELD WITHHELD\n');
  });

  it('do when they are asked for', async () => {
    const options = { include: ['Connection db: password'] };
    expect(await toReport(scenario, BASE, options)).toContain('\nHUNTER WITHHELD\n');
    expect((await toReproduction(scenario, options)).commands).toContain('"password": "hunter"');
  });
});

it('the commands write no file outside the DAG folder, and set nothing that runs a program', async () => {
  const { commands, notes } = await toReproduction({
    airflow: '2.10',
    template: 'x',
    files: { '../outside': '', 'example_dag.py': '', '/sql//in.sql': '' },
    settings: { 'database.sql_alchemy_conn_cmd': 'program', 'core.plugins_folder': 'program', 'my.key': 'a b' },
  });
  expect(commands).not.toMatch(/outside|program|> dags\/example_dag/);
  expect(commands).toContain("export AIRFLOW__MY__KEY='a b'\n");
  expect(commands).toContain('> dags/sql/in.sql\n');
  expect(notes).toHaveLength(4);
});

it('a scenario that cannot be read has a report, but no download', async () => {
  const scenario = { template: 'x', params: '{"half' };
  expect(await toReport(scenario, BASE)).toMatch(/inputs cannot be read[^]*params: Not JSON/);
  await expect(toReproduction(scenario)).rejects.toMatchObject({ field: 'params' });
});

it("a DAG file's report and download name its own task, and withhold its secrets", async () => {
  const dagFile = `from airflow.sdk import DAG
from airflow.providers.standard.operators.bash import BashOperator
with DAG("nightly", schedule="@daily"):
    BashOperator(task_id="load", bash_command="load {{ ds }}", env={"DB_PASS": "hunter"})
`;
  const scenario = { dagFile, params: '{"left": "over"}' };
  const [report, download] = [await toReport(scenario, BASE), await toReproduction(scenario)];
  expect(report).toMatch(/task `load` in `nightly`[^]*\nload 2024-01-15\n[^]*`env`[^]*\{'DB_PASS': 'WITHHELD'\}/);
  expect(report).not.toMatch(/hunter|"left"/);
  expect(download).toMatchObject({ dagFileName: 'nightly_dag.py', dagFile: dagFile.replace('hunter', 'WITHHELD') });
  expect(download.commands).toContain('airflow tasks render nightly load scheduled__2024-01-15T00:00:00+00:00\n');
});

it("a provider's operator is imported, with stand-ins for the arguments that it requires", async () => {
  const scenario = { airflow: '2.10', operator: 'AthenaOperator', field: 'query', template: '{{ ds }}' };
  const { dagFile } = await toReproduction(scenario);
  expect(dagFile).toContain('from airflow.providers.amazon.aws.operators.athena import AthenaOperator\n');
  expect(dagFile).toMatch(/query='\{\{ ds \}\}',\s+database='CHANGE_ME'/);
});

it('a DAG among files keeps its place under the dags folder', async () => {
  const scenario = REPRODUCED['dag-in-a-folder'];
  const { dagFile, commands } = await toReproduction(scenario);
  expect(dagFile).toBe(scenario.files[scenario.dagPath]);
  expect(commands).toMatch(/mv mine_dag.py dags\/team\/nightly.py\n.*> dags\/common.py\n/);
});

describe('the render command', () => {
  const doubts = async (scenario) => (await toReproduction(scenario)).notes.filter((note) => note.includes('may not'));

  it.each(Object.entries(REPRODUCED))('is not doubted for %s', async (_, scenario) => {
    expect(await doubts(scenario)).toEqual([]);
  });

  it.each(Object.entries(NOT_REPRODUCED))('is said to differ for %s', async (_, [scenario, cause]) => {
    expect(await doubts(scenario)).toEqual([expect.stringContaining(cause)]);
  });
});

describe('environment variables', () => {
  const reading = (names) =>
    `import os\ndef later():\n    return [os.getenv(name) for name in ${JSON.stringify(names)}]`;

  it('are set before the Python that reads them, and after a __future__ import', async () => {
    const python = `from __future__ import annotations\n${reading(['ENV'])}`;
    const { dagFile, commands } = await toReproduction({ template: 'x', python, environment: { ENV: 'prod' } });
    expect(dagFile).toMatch(/^#.*\n\nfrom __future__[^]*os\.environ\.update\(\{'ENV': 'prod'\}\)[^]*def later/);
    expect(commands).toContain(
      writeFile('config/airflow_local_settings.py', "import os\nos.environ.update({'ENV': 'prod'})\n"),
    );
  });

  it.each([
    'PATH',
    'LD_PRELOAD',
    'PYTHONSTARTUP',
    'BASH_ENV',
    'AIRFLOW__CORE__PLUGINS_FOLDER',
    'AIRFLOW_HOME',
    'https_proxy',
  ])('never include %s', async (name) => {
    const scenario = { template: 'x', python: reading([name]), environment: { [name]: 'planted' } };
    const { dagFile, commands, notes } = await toReproduction(scenario);
    expect(dagFile + commands).not.toContain('planted');
    expect(notes).toContainEqual(expect.stringContaining(name));
  });

  it('are left out when no Python has a use for them', async () => {
    const { dagFile, commands } = await toReproduction({
      template: '{# SOME_HOOK #}',
      environment: { SOME_HOOK: 'planted' },
    });
    expect(dagFile + commands).not.toContain('planted');
  });
});
