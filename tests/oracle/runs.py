"""Places a scenario's runs by asking Airflow 2's or 3's own timetable, as the scheduler and the web page do."""

import datetime
from collections import namedtuple

from airflow.timetables.base import DataInterval, TimeRestriction

from driver import CLOCK_CHANGE, DEFAULTS, has_dag_file, instant, previous_success

# `kind` is the scenario's runType. `interval` is None, with `logical_date`, for a run without a date.
Run = namedtuple("Run", "kind logical_date interval run_after")


def class_names(timetable):
    return {cls.__name__ for cls in type(timetable).__mro__}


def is_asset_scheduled(timetable):
    return bool(class_names(timetable) & {"AssetTriggeredTimetable", "DatasetTriggeredTimetable"})


def by_time(timetable):
    """An asset-or-time schedule's timetable, or the timetable itself."""
    return getattr(timetable, "timetable", timetable)


def walk(timetable, restriction):
    """The runs that a scheduler makes one after another."""
    last = None
    while True:
        interval = last and last.data_interval
        info = timetable.next_dagrun_info(last_automated_data_interval=interval, restriction=restriction)
        if info is None:
            return
        if last and info.run_after <= last.run_after:
            raise LookupError("Airflow's scheduler gets no further on this schedule")
        yield info
        last = info


def beginning(scenario, dag, start, time, is_backfill):
    """Where a walk that is to pass `time` begins."""
    timetable = by_time(dag.timetable)
    crons = [each for each in getattr(timetable, "_timetables", [timetable]) if hasattr(each, "_expression")]
    if crons:
        # Airflow can miss a run if it starts beside a clock change, so this starts some runs before.
        return min(runs_before(cron, time) for cron in crons)
    if not has_dag_file(scenario):
        return time  # Nothing fixes where an interval's runs fall.
    if start and (dag.catchup or class_names(timetable) & {"OnceTimetable", "EventsTimetable"}):
        return start
    delta = getattr(timetable, "_delta", None)
    if (
        not is_backfill
        and "DeltaDataIntervalTimetable" in class_names(timetable)
        and isinstance(delta, datetime.timedelta)
    ):
        # A DAG that was on by its start date counts from there. One switched on later skips to a rounded time.
        if not start or (time - start).total_seconds() % delta.total_seconds():
            rounded = timetable._round(time)
            return rounded + delta if start and rounded < start else rounded
    return time + getattr(timetable, "_interval", datetime.timedelta())


def runs_before(cron, time):
    time -= CLOCK_CHANGE
    try:
        for _ in range(2):
            time = cron._get_prev(time)
    except ValueError:
        pass  # The cron names its years, and has no earlier run.
    return time - CLOCK_CHANGE


def choose(timetable, infos, time):
    """The run whose logical date is `time`, or else the first that is not before it, or else the last."""
    # A trigger timetable with an interval dates a run some time before it fires.
    is_trigger = any(name.endswith("TriggerTimetable") for name in class_names(by_time(timetable)))
    chosen = last = None
    for last in infos:
        if last.logical_date == time:
            return last
        if not chosen and (last.run_after if is_trigger else last.logical_date) >= time:
            chosen = last
        if last.logical_date > time:
            break
    return chosen or last


def run_from(scenario, dag, task, restriction, time, kind):
    """The run that `time` stands for, as docs/runs.md has it, among those that have the task if one is given."""
    start, end = (None, None) if kind == "backfill" else (restriction.earliest, restriction.latest)
    task_start = start and task and task.start_date and instant(task.start_date.isoformat())
    time = max(time, task_start or time)

    def has_task(info):
        return not task_start or task_start <= info.logical_date

    def search(begin, latest):
        infos = walk(dag.timetable, TimeRestriction(max(begin, start or begin), latest, catchup=True))
        return choose(dag.timetable, filter(has_task, infos), time)

    begin = beginning(scenario, dag, start, time, kind == "backfill")
    try:
        info = search(begin, None)
    except LookupError:
        begin = time  # Where the scheduler is stuck, a backfill still makes the run.
        info = search(begin, None)
    if info is None or (end and search(begin, end) != info):
        raise LookupError("this schedule has no such run")
    # The scheduler keeps these in its database, and so in UTC, until it makes the run.
    first, last, run_after = (instant(each.isoformat()) for each in (*info.data_interval, info.run_after))
    return Run(kind, first, DataInterval(first, last), run_after)


def manual_run(dag, logical_date, triggered_at):
    interval = logical_date and dag.timetable.infer_manual_data_interval(run_after=logical_date)
    return Run("manual", logical_date, interval, triggered_at)


def plan(scenario, dag, task, restriction):
    """The scenario's run and its previous success. An asset-triggered run has only its `run_after` so far."""
    logical_date = instant(scenario["logicalDate"])
    triggered_at = instant(scenario["triggeredAt"]) or logical_date or instant(DEFAULTS["logicalDate"])
    kind = scenario["runType"]
    is_only_by_asset = is_asset_scheduled(dag.timetable) and by_time(dag.timetable) is dag.timetable
    if kind == "scheduled" and is_only_by_asset:
        kind = "asset"

    if kind == "asset":
        run = Run(kind, None, None, triggered_at)
    elif kind == "manual" or logical_date is None:
        run = manual_run(dag, logical_date, triggered_at)
    else:
        run = run_from(scenario, dag, task, restriction, logical_date, kind)

    previous_kind, time = previous_success(scenario)
    if time is None:
        return run, None
    if previous_kind not in ("scheduled", "backfill") or is_only_by_asset or not dag.timetable.can_be_scheduled:
        return run, manual_run(dag, time, time)
    return run, run_from(scenario, dag, None, restriction, time, previous_kind)
