"""Loads a folder's DAGs in Airflow 3.1 and renders every task as a worker does, all in one process."""

import sys
import uuid
from datetime import UTC, datetime

from airflow.models.dagbag import DagBag
from airflow.sdk.api.datamodels._generated import TIRunContext
from airflow.sdk.execution_time.task_runner import RuntimeTaskInstance

DATE = datetime(2024, 1, 15, tzinfo=UTC)

rendered = 0
for dag in DagBag(sys.argv[1], include_examples=False).dags.values():
    run = {
        "dag_id": dag.dag_id,
        "run_id": "scheduled",
        "run_type": "scheduled",
        "state": "running",
        "consumed_asset_events": [],
        **dict.fromkeys(["logical_date", "data_interval_start", "data_interval_end", "run_after", "start_date"], DATE),
    }
    server = TIRunContext(dag_run=run, max_tries=0, should_retry=False)
    for task in dag.tasks:
        RuntimeTaskInstance.model_construct(
            id=uuid.uuid4(),
            task_id=task.task_id,
            dag_id=dag.dag_id,
            run_id="scheduled",
            try_number=1,
            map_index=-1,
            task=task,
            _ti_context_from_server=server,
            max_tries=0,
            start_date=DATE,
        ).render_templates()
        rendered += "{{" not in task.bash_command
print(f"{rendered:,} tasks")
