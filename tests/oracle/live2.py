"""Has Airflow 2's scheduler make the runs and pick the tasks, and runs each task in this process as a worker does."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

os.environ["AIRFLOW__CORE__EXECUTOR"] = "DebugExecutor"

import pendulum
from airflow.api.common.trigger_dag import trigger_dag
from airflow.jobs.job import Job
from airflow.jobs.scheduler_job_runner import SchedulerJobRunner
from airflow.models import DagBag, DagRun, TaskInstance
from airflow.utils.db import add_default_pool_if_not_exists
from airflow.utils.session import create_session
from airflow.utils.sqlalchemy import prohibit_commit

MOST_ROUNDS = 100
QUIET_ROUNDS = 3


def trigger(dag, date=None, run_id=None):
    trigger_dag(dag, run_id=run_id, execution_date=date and pendulum.parse(date), replace_microseconds=False)


def backfill(dag, start, end):
    files.dags[dag].run(start_date=pendulum.parse(start), end_date=pendulum.parse(end), donot_pickle=True)


def schedule():
    """The scheduler's round, up to where it would hand tasks to an executor. Returns those tasks."""
    with create_session() as session:
        with prohibit_commit(session) as guard:
            scheduler._create_dagruns_for_dags(guard, session)
            scheduler._start_queued_dagruns(session)
            guard.commit()
            scheduler._schedule_all_dag_runs(guard, session.query(DagRun).filter_by(state="running").all(), session)
        session.expunge_all()
        return session.query(TaskInstance).filter_by(state="scheduled").all()


def work(ti):
    # A worker reads the file afresh, so no task sees what another rendered.
    fileloc = files.dags[ti.dag_id].fileloc
    ti.refresh_from_task(DagBag(fileloc).dags[ti.dag_id].get_task(ti.task_id))
    ti.set_state("queued")
    try:
        ti.run()
    except Exception as error:
        print(f"{ti} failed: {error!r}")


def is_quiet():
    with create_session() as session:
        return not session.query(DagRun).filter(DagRun.state.in_(["queued", "running"])).count()


subprocess.run([sys.executable, Path(__file__).with_name("cli.py"), "2.10", "airflow", "db", "migrate"], check=True)
with create_session() as session:
    add_default_pool_if_not_exists(session)
files = DagBag()
files.sync_to_db()
scheduler = SchedulerJobRunner(Job())
for name, arguments in json.loads(sys.argv[1]):
    {"trigger": trigger, "backfill": backfill}[name](**arguments)

quiet = 0
for _ in range(MOST_ROUNDS):
    due = schedule()
    for ti in due:
        work(ti)
    quiet = quiet + 1 if is_quiet() else 0
    if quiet == QUIET_ROUNDS:
        break
    if not due:
        time.sleep(0.2)
else:
    sys.exit("Gave up waiting for the runs to end")
