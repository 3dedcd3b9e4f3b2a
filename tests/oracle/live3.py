"""Runs Airflow 3's scheduler, API server and workers on loopback until no run is left."""

import contextlib
import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
import types

with socket.socket() as probe:
    probe.bind(("127.0.0.1", 0))
    PORT = probe.getsockname()[1]
os.environ.update(
    AIRFLOW__CORE__PARALLELISM="2",
    AIRFLOW__API__HOST="127.0.0.1",
    AIRFLOW__API__PORT=str(PORT),
    AIRFLOW__API__BASE_URL=f"http://127.0.0.1:{PORT}",
    AIRFLOW__API__WORKERS="1",
    AIRFLOW__API_AUTH__JWT_SECRET=secrets.token_hex(64),
)

import pendulum
from airflow.api_fastapi.core_api.datamodels.dag_run import TriggerDAGRunPostBody
from airflow.api_fastapi.core_api.routes.public.dag_run import trigger_dag_run
from airflow.models.backfill import _create_backfill
from airflow.models.dagbag import DBDagBag
from airflow.models.dagrun import DagRun
from airflow.utils.session import create_session

QUIET_SECONDS = 10
LONGEST_WAIT_SECONDS = 900


@contextlib.contextmanager
def running(*command):
    process = subprocess.Popen(["airflow", *command], start_new_session=True)
    try:
        yield
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def wait_until(condition, seconds=1):
    held = 0
    for _ in range(LONGEST_WAIT_SECONDS):
        held = held + 1 if condition() else 0
        if held == seconds:
            return
        time.sleep(1)
    sys.exit(f"Gave up waiting: {condition.__name__}")


def server_listens():
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", PORT)) == 0


def no_run_is_left():
    with create_session() as session:
        return not session.query(DagRun).filter(DagRun.state.in_(["queued", "running"])).count()


def trigger(dag, date=None, run_id=None):
    """Through the function that the web page's Trigger button calls."""
    body = TriggerDAGRunPostBody(logical_date=date, dag_run_id=run_id)
    user = types.SimpleNamespace(get_name=lambda: None)
    with create_session() as session:
        trigger_dag_run(dag, body, DBDagBag(), user, session, types.SimpleNamespace(headers={"referer": "page"}))


def backfill(dag, start, end):
    dates = {"from_date": pendulum.parse(start), "to_date": pendulum.parse(end)}
    _create_backfill(dag_id=dag, max_active_runs=1, reverse=False, dag_run_conf={}, triggering_user_name=None, **dates)


subprocess.run(["airflow", "db", "migrate"], check=True)
subprocess.run(["airflow", "dags", "reserialize"], check=True)
with running("api-server", "--apps", "execution"):
    wait_until(server_listens)
    for name, arguments in json.loads(sys.argv[1]):
        {"trigger": trigger, "backfill": backfill}[name](**arguments)
    with running("scheduler", "--skip-serve-logs"):
        wait_until(no_run_is_left, QUIET_SECONDS)
