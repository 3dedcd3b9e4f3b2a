// Scenarios that try the render command itself: what it needs to be told, and where it parts from a worker.
import { FACTORY } from '../unit/factory.js';

const dagFile = (head, command, more = '') => `from datetime import datetime
import os
${head}
try:
    from airflow.operators.bash import BashOperator
except ImportError:
    from airflow.operators.bash_operator import BashOperator

with DAG("mine", start_date=datetime(2023, 1, 1)) as dag:
    ${more}
    BashOperator(task_id="load", bash_command=${command})
`;

const mapping = (items) =>
  dagFile('from airflow import DAG', '"a"', `BashOperator.partial(task_id="each").expand(bash_command=${items})`);

const xcoms = [
  { taskId: 'a', value: '1' },
  { taskId: 'b', value: '2' },
];
const mapped = [0, 1].map((mapIndex) => ({ taskId: 'm', mapIndex, value: '5' }));
const on = (airflow, template, mocks) => ({ airflow, template, ...mocks });

/** The script must give the playground's output for these, and the dialog must not doubt it. */
export const REPRODUCED = {
  'sdk-variable': {
    airflow: '3.1',
    taskId: 'load',
    variables: { stage: 'prod', cfg: '{"n": 2}' },
    connections: { db: 'postgres://db.example.com/sales' },
    dagFile: dagFile(
      'from airflow.sdk import DAG, Variable',
      'Variable.get("stage") + str(Variable.get("cfg", deserialize_json=True)["n"]) + Variable.get("no", "-") + "{{ conn.db.host }}"',
    ),
  },
  ...Object.fromEntries(
    ['1.10', '2.10', '3.1'].flatMap((airflow) => [
      [
        `environment-in-dag-${airflow}`,
        {
          airflow,
          taskId: 'load',
          environment: { STAGE: `it's "$(prod)" é` },
          dagFile: dagFile('from airflow import DAG', 'os.environ["STAGE"] + os.getenv("LANG", "unset")'),
        },
      ],
      [
        `environment-in-macro-${airflow}`,
        on(airflow, '{{ stage }}', {
          environment: { ENV: 'prod' },
          python:
            'from __future__ import division\nimport os\nuser_defined_macros = {"stage": os.getenv("ENV", "dev")}',
        }),
      ],
    ]),
  ),
  'dag-in-a-folder': {
    airflow: '3.1',
    taskId: 'load',
    dagPath: 'repo/dags/team/nightly.py',
    files: {
      'repo/dags/team/nightly.py': dagFile(
        'from airflow.sdk import DAG\nfrom common import NAME',
        'NAME + os.path.basename(__file__)',
      ),
      'repo/dags/common.py': 'NAME = "load "',
    },
  },
  ...Object.fromEntries(
    ['2.10', '3.1'].map((airflow) => [
      `factory-${airflow}`,
      { airflow, dagPath: 'dags/factory.py', dagId: 'orders', taskId: 'load', files: FACTORY },
    ]),
  ),
  'one-task': on('3.1', "{{ ti.xcom_pull(task_ids='a') }} {{ ti.xcom_pull('b', key='return_value') }}", { xcoms }),
  'one-instance': on('3.1', "{{ ti.xcom_pull('m', map_indexes=1) }}", { xcoms: mapped }),
  'output-of-a-task': {
    airflow: '3.1',
    taskId: 'load',
    xcoms: [{ taskId: 'a', value: '"echo"' }],
    dagFile: dagFile('from airflow.sdk import DAG', 'a.output', 'a = BashOperator(task_id="a", bash_command="a")'),
  },
  ...Object.fromEntries(
    ['2.10', '3.1'].map((airflow) => [
      `map-index-${airflow}`,
      { airflow, taskId: 'each', mapIndex: 1, dagFile: mapping('["a", "b {{ ds }} {{ ti.map_index }}"]') },
    ]),
  ),
  'several-tasks-before-3': on('2.10', "{{ ti.xcom_pull(task_ids=['a', 'b']) | list }}", { xcoms }),
};

/** The render command gives something else for each of these, and the dialog must say why. */
export const NOT_REPRODUCED = {
  'several-tasks': [on('3.1', "{{ ti.xcom_pull(task_ids=['a', 'b']) }}", { xcoms }), 'from a list of tasks'],
  'computed-tasks': [on('3.1', "{% set ids = ['a'] %}{{ ti.xcom_pull(ids) }}", { xcoms }), 'turn out to be a list'],
  'mapped-task': [on('3.1', "{{ ti.xcom_pull('m') }}", { xcoms: mapped }), "a mapped task's XComs"],
  'no-task': [on('3.1', "{# a #}{{ ti.xcom_pull(key='return_value') }}", { xcoms }), 'no task_ids'],
  'pull-default': [on('3.1', "{{ ti.xcom_pull('c', default=3) }}"), 'the default'],
  'missing-variable': [on('3.1', '{{ var.value.nope }}'), 'KeyError'],
  'json-default': [on('3.1', "{{ var.json.get('v', 1) }}", { variables: { v: 'x' } }), 'JSONDecodeError'],
  'ti-attribute': [on('3.1', '{{ ti.pool }}'), 'task instance'],
  'serialized-dag': [on('3.1', '{{ dag }}'), "database's DAG"],
  'task-params': [on('3.1', '{{ task.params }}', { params: '{"p": 1}', conf: '{"p": 2}' }), 'task.params'],
  'test-mode': [on('3.1', '{{ test_mode }}'), 'test_mode'],
  ...Object.fromEntries(
    ['2.10', '3.1'].map((airflow) => [
      `map-over-xcom-${airflow}`,
      [
        {
          airflow,
          taskId: 'each',
          xcoms: [{ taskId: 'a', value: '["b"]' }],
          dagFile: mapping('BashOperator(task_id="a", bash_command="a").output'),
        },
        'mapped over an XCom',
      ],
    ]),
  ),
  'file-that-fails': [{ airflow: '2.10', dagFile: dagFile('from airflow import DAG', 'int("x")') }, 'does not load'],
  'macros-that-fail': [on('2.10', 'x', { python: 'int("x")' }), 'does not load'],
  unstarted: [on('1.10', '{{ ti.state }}'), 'has not started'],
};
