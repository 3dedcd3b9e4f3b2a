/** A folder whose DAGs a team's own code makes from YAML and JSON, and one file that leaves that to dag-factory. */
export const FACTORY = {
  'dags/factory.py': `import json
from datetime import datetime
from pathlib import Path

import yaml
from airflow import DAG
from airflow.operators.bash import BashOperator

for path in sorted(Path(__file__).parent.glob("jobs/*")):
    with open(path) as file:
        job = json.load(file) if path.suffix == ".json" else yaml.safe_load(file)
    dag = DAG(path.stem, schedule="@daily", start_date=datetime(2023, 1, 1), params=job.get("params"))
    for task in job["tasks"]:
        BashOperator(dag=dag, **task)
    globals()[path.stem] = dag
`,
  'dags/jobs/orders.yaml': 'params: {table: orders}\ntasks:\n  - task_id: load\n    bash_command: scripts/load.sh\n',
  'dags/jobs/refunds.json': '{"tasks": [{"task_id": "fetch", "bash_command": "fetch {{ ds_nodash }}"}]}',
  'dags/scripts/load.sh': 'load {{ params.table }} {{ ds }}',
  'dags/library.py':
    'import airflow\nfrom dagfactory import load_yaml_dags\n\nload_yaml_dags(globals_dict=globals())\n',
};
