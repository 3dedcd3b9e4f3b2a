/** A DAG file for Airflow 2 and 3, with a BashOperator for each of these commands. */
export function dagFile(id, commands, { imports = '', dagArguments = '' } = {}) {
  const tasks = Object.entries(commands).map(
    ([task, command]) => `    BashOperator(task_id="${task}", bash_command=${command})`,
  );
  return `from datetime import datetime
from airflow import DAG
from airflow.operators.bash import BashOperator
${imports}
with DAG("${id}", start_date=datetime(2023, 1, 1), schedule="@daily"${dagArguments}):
${tasks.join('\n')}
`;
}

/** A small, model-written folder: two DAGs that share a faulty script, and a helper package. */
export const SHOP = {
  'dags/orders.py': dagFile(
    'orders',
    { export: 'f"export {TABLE} {{{{ ds }}}} {{{{ var.value.bucket }}}}"', load: '"scripts/load.sh"' },
    { imports: 'from common.tables import TABLE' },
  ),
  'dags/refunds.py': dagFile('refunds', { load: '"scripts/load.sh"', old: '"echo {{ execution_date.year }}"' }),
  'dags/common/__init__.py': '',
  'dags/common/tables.py': '# Names for the Airflow DAGs.\nTABLE = "orders"\n',
  'dags/scripts/load.sh': 'set -e\r\nload --day {{ dss }}\r\n',
};
