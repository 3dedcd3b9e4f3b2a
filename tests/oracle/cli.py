"""Runs Airflow's own command line, or `python -`, in an environment that lacks Airflow's web server and providers."""

import os
import runpy
import sys
import types
from unittest import mock

VERSION, PROGRAM = sys.argv[1:3]
sys.argv = sys.argv[2:]
sys.path.pop(0)

if VERSION == "1.10":
    import sqlalchemy

    for name in """flask_admin flask_appbuilder flask_login cattr pandas setproctitle unicodecsv argcomplete daemon
        daemon.pidfile pep562 graphviz markdown airflow.www.utils airflow.www.app
        airflow.www_rbac.app alembic""".split():
        sys.modules[name] = mock.MagicMock(BaseView=object)
    sys.modules["sqlalchemy_jsonfield"] = types.SimpleNamespace(JSONField=lambda **_: sqlalchemy.Text())


def create_tables():
    """In place of the migrations, which need the missing packages."""
    from airflow import jobs, models, settings  # noqa: F401

    if VERSION == "2.10":
        from airflow.models.tasklog import LogTemplate
        from sqlalchemy import Column, Integer, Table

        models.import_all_models()
        Table("ab_user", models.Base.metadata, Column("id", Integer, primary_key=True))
    models.Base.metadata.create_all(settings.engine)
    if VERSION == "2.10":
        settings.Session().add(LogTemplate(filename="", elasticsearch_id=""))
        settings.Session().commit()


if PROGRAM == "python":
    exec(compile(sys.stdin.buffer.read(), "<stdin>", "exec"), {"__name__": "__main__"})
elif VERSION != "3.1" and sys.argv[1:] in (["upgradedb"], ["db", "migrate"]):
    create_tables()
elif VERSION == "1.10":
    import airflow

    runpy.run_path(os.path.join(airflow.__path__[0], "bin", "airflow"), run_name="__main__")
else:
    if VERSION == "2.10":
        from airflow.utils import db

        db.check_and_run_migrations = lambda: None
    runpy.run_module("airflow", run_name="__main__")
