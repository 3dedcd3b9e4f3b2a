const PLUGIN = `from airflow.plugins_manager import AirflowPlugin

def shout(text):
    return text.upper() + "!"

class Tools(AirflowPlugin):
    name = "tools"
    macros = [shout]
`;

/** Tasks other than a plain BashOperator, whose operators every oracle has. */
export const TASKS = {
  'bash-env': {
    template: 'echo {{ task.env }}',
    otherFields: { env: '{"DAY": "{{ ds }}", "DB_PASSWORD": "hunter", "N": 1.0}' },
  },
  'env-as-field': { field: 'env', template: { DAY: '{{ ds_nodash }}' } },
  'python-kwargs': { operator: 'PythonOperator', field: 'op_kwargs', template: { day: '{{ ds }}', n: [1] } },
  'python-args-as-text': { operator: 'PythonOperator', field: 'op_args', template: '{{ [ds] }}' },
  'trigger-id': { operator: 'TriggerDagRunOperator', field: 'trigger_dag_id', template: 'load_{{ ds_nodash }}' },
  'sensor-task': { operator: 'ExternalTaskSensor', field: 'external_task_id', template: '{{ task.task_id }}' },
  'no-template-field': { operator: 'BashOperator', field: 'output_encoding', template: '{{ ds }}' },
  'unknown-operator': {
    operator: 'MyOperator',
    field: 'query',
    template: 'q.sql',
    templateExt: ['.sql'],
    files: { 'q.sql': '{{ ds }}' },
    otherFields: { 'odd name\n': '"{{ ts }}"' },
  },
  'unknown-operator-that-is-code': { operator: 'A(): pass\nraise SystemExit #', field: 'class', template: '{{ ds }}' },
  'names-in-use': {
    template: '{{ names() }} {{ secret }}',
    schedule: { hours: 6 },
    templateExt: ['.x'],
    python: `import datetime
DAG = dag = task = pendulum = timedelta = BashOperator = "mine"
api_token = r'hun\\ter'
if True:
    user_defined_macros = {"names": lambda: [DAG, dag, task, pendulum, timedelta, BashOperator], "secret": api_token}`,
  },
};

/** These need Airflow's plugin or DAG folder, which only its command line has. */
export const NEEDING_FOLDERS = {
  plugin: { template: '{{ macros.tools.shout(ds) }}', python: PLUGIN },
  'dag-file-with-macros': {
    python: `${PLUGIN}\nGREETING = "hello"\n`,
    variables: { stage: 'prod' },
    dagFile: `from datetime import datetime
from airflow import DAG
from airflow.models import Variable
from macros import GREETING
try:
    from airflow.operators.bash import BashOperator
except ImportError:
    from airflow.operators.bash_operator import BashOperator

with DAG("mine", start_date=datetime(2023, 1, 1)) as dag:
    BashOperator(task_id="greet", bash_command=GREETING + Variable.get("stage") + " {{ macros.tools.shout(ds) }}")
`,
  },
};
