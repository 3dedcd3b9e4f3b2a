import { describe, expect, it } from 'vitest';
import { airflowFacts } from '../../src/lib/airflow/operators/facts';
import { whenLoaded } from '../../src/lib/python/on-demand';
import { readCases } from '../conformance/recorded.js';
import { readFileSync } from 'node:fs';

const VERSIONS = ['1.10', '2.10', '3.1'];
const FACTS = Object.fromEntries(
  await Promise.all(VERSIONS.map(async (version) => [version, await whenLoaded(() => airflowFacts(version))])),
);
const operator = (version, name) => FACTS[version].operators.find((each) => each.name === name);
const field = (version, name, attribute) => operator(version, name).fields.find((each) => each.name === attribute);
const names = ({ fields }) => fields.map(({ name }) => name);

describe.each(VERSIONS)('in Airflow %s', (version) => {
  const { operators, popular, baseParameters, missingModules, missingNames } = FACTS[version];

  it('the picker has at least 25 operators, each with a field to show', () => {
    expect(popular[0]).toBe('BashOperator');
    expect(popular.length).toBeGreaterThanOrEqual(25);
    expect(popular.filter((name) => operator(version, name).fields.length === 0)).toEqual([]);
  });

  it('every argument that reaches a field is a parameter', () => {
    const strays = operators
      .filter(({ parameters }) => parameters.length > 0)
      .flatMap(({ name, fields, parameters }) =>
        fields
          .flatMap(({ argument, changedBy = [] }) => [argument, ...changedBy])
          .filter((argument) => argument && !parameters.includes(argument) && !baseParameters.includes(argument))
          .map((argument) => `${name}.${argument}`),
      );
    expect(strays).toEqual([]);
  });

  it('no operator is listed twice, nor any of its parameters', () => {
    const imports = operators.flatMap(({ name, modules }) => modules.map((module) => `${module}.${name}`));
    for (const list of [imports, ...operators.map(({ parameters }) => parameters)]) {
      expect(list).toEqual([...new Set(list)]);
    }
  });

  it('no operator is offered where importing it fails', () => {
    const isMissing = (module, name) =>
      missingNames[module]?.includes(name) ||
      Object.keys(missingModules).some((missing) => `${module}.`.startsWith(`${missing}.`));
    expect(operators.filter(({ name, modules }) => modules.some((module) => isMissing(module, name)))).toEqual([]);
  });

  it("every sensor whose parameters are known takes BaseSensorOperator's", () => {
    const sensors = operators.filter(({ name, parameters }) => name.endsWith('Sensor') && parameters.length > 0);
    expect(sensors.length).toBeGreaterThan(5);
    for (const { name, parameters } of sensors) {
      expect(parameters, name).toEqual(expect.arrayContaining(operator(version, 'BaseSensorOperator').parameters));
    }
  });
});

it('a missing module has the message that the recorded DAG files got', () => {
  const failures = readCases(
    readFileSync(new URL('../conformance/cases/dagfiles.jsonl', import.meta.url), 'utf8'),
  ).filter(({ expected }) => expected.message?.startsWith("No module named 'airflow."));
  expect(failures.length).toBeGreaterThan(0);
  for (const { id, scenario, expected } of failures) {
    expect(Object.values(FACTS[scenario.airflow].missingModules), id).toContain(expected.message);
  }
});

it('unpacks a recorded operator whole', () => {
  const keeps = 'str list tuple dict int none empty';
  expect(operator('3.1', 'BashOperator')).toEqual({
    name: 'BashOperator',
    modules: ['airflow.providers.standard.operators.bash', 'airflow.operators.bash'],
    fields: [
      { name: 'bash_command', argument: 'bash_command', unset: null, keeps, renderer: 'bash' },
      { name: 'env', argument: 'env', unset: 'None', keeps, renderer: 'json' },
      { name: 'cwd', argument: 'cwd', unset: 'None', keeps },
    ],
    extensions: ['.sh', '.bash'],
    parameters: [
      'bash_command',
      'env',
      'append_env',
      'output_encoding',
      'skip_on_exit_code',
      'cwd',
      'output_processor',
    ],
    required: ['bash_command'],
  });
});

it.each(['SQLExecuteQueryOperator', 'SqlSensor'])(
  "2.10's %s, read from source, agrees with 3.1's, measured",
  (name) => {
    expect(operator('2.10', name).checkedAgainst).toBeDefined();
    expect(operator('3.1', name).checkedAgainst).toBeUndefined();
    for (const fact of ['fields', 'extensions', 'required']) {
      expect(operator('2.10', name)[fact]).toEqual(operator('3.1', name)[fact]);
    }
  },
);

it('a field that another argument changes is known only without that argument', () => {
  expect(field('2.10', 'TriggerDagRunOperator', 'logical_date')).toMatchObject({
    unset: null,
    keeps: '',
    changedBy: ['execution_date'],
    alone: { unset: 'None', keeps: 'str none' },
  });
  expect(field('2.10', 'PostgresOperator', 'hook_params')).toMatchObject({ unset: null, alone: { unset: '{}' } });
});

it('an old name keeps the name of its class and stays out of the picker', () => {
  expect(operator('2.10', 'DummyOperator').className).toBe('EmptyOperator');
  expect(names(operator('2.10', 'AWSAthenaOperator'))).toEqual(names(operator('2.10', 'AthenaOperator')));
  expect(FACTS['2.10'].popular).not.toContain('AWSAthenaOperator');
});

it('3.1 lacks the operators that the providers have dropped', () => {
  for (const name of ['PostgresOperator', 'MySqlOperator', 'SnowflakeOperator', 'SimpleHttpOperator']) {
    expect(VERSIONS.filter((version) => operator(version, name))).toEqual(['1.10', '2.10']);
  }
});
