"""A scenario's `python` whose macro lists a stretch of the runs that a scheduler makes, each from the one before."""

import json

import pendulum
from airflow.timetables.base import TimeRestriction


def walk(dag, start, end):
    """The logical dates from `start` to `end`, and whether the scheduler is stuck after the last of them."""
    restriction = TimeRestriction(pendulum.parse(start), None, catchup=True)
    dates = []
    info = dag.timetable.next_dagrun_info(last_automated_data_interval=None, restriction=restriction)
    while info.logical_date <= pendulum.parse(end):
        dates.append(info.logical_date.in_timezone("UTC").to_iso8601_string())
        last = info
        info = dag.timetable.next_dagrun_info(last_automated_data_interval=last.data_interval, restriction=restriction)
        if info.logical_date <= last.logical_date or info.run_after <= last.run_after:
            return json.dumps({"dates": dates, "isStuck": True})
    return json.dumps({"dates": dates, "isStuck": False})


user_defined_macros = {"walk": walk}
