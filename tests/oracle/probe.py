"""Template macros that report facts about the Airflow they run in. It runs on Python 3.6 too."""

import collections.abc
import datetime
import json
import re
import time
import uuid

import airflow
import dateutil.parser
import dateutil.relativedelta
import dateutil.tz
import jinja2.runtime
import jinja2.utils
import markupsafe
import pendulum
from airflow.configuration import conf

# Attributes whose values follow the scenario or the installation, and so are no defaults.
VARYING = re.compile(
    r"(^|_)(id|ids|name|label|url|date|dates|params|conf|schedule|interval|summary|dict|count|macros|filters)$"
    r"|file|folder|host|unixname|paused|concurrency_reached|model_|^pid$|^queued|^previous_|^job|^log"
    r"|^(bash_command|template_ext|jinja_environment_kwargs|render_template_as_native_obj|run_type|state)$"
    r"|^(external_trigger|stats_tags|key|conn_type|schema|login|password|port|extra|extra_dejson)$"
    r"|encrypted|hash|decision|updated_at|executor$"
)
# Settings that have no one default: they hold the machine's folders or are generated at installation.
INSTALLED = re.compile(r"folder|_key$|secret$|_conn$|directory|_location$|_path$|executor$|load_examples")


def is_literal(value):
    if type(value) in (list, tuple, set):
        return all(map(is_literal, value))
    if type(value) is dict:
        return all(map(is_literal, value.items()))
    return value is None or type(value) in (bool, int, float, str)


def describe(value, more_names=()):
    try:
        object.__getattribute__(value, "no such name")
    except AttributeError as error:
        name_in_errors = str(error).split("'")[1]
    kind = type(value)
    if isinstance(value, type):
        more_names = dir(type)
    # SQLAlchemy names these after a memory address, which would change each recording.
    names = {name for name in [*dir(value), *more_names] if not name.startswith("_AssociationProxy_")}
    return {
        "module": kind.__module__,
        "name": kind.__name__,
        "nameInErrors": name_in_errors,
        "attributes": " ".join(sorted(names)),
    }


def builtin_samples():
    def function():
        yield

    values = [None, True, 1, 1.0, 1j, "", b"", [], (), {}, set(), range(0), Ellipsis, len, function, function()]
    values += [{}.keys(), {}.values(), {}.items(), reversed([]), reversed(()), collections.defaultdict(list)]
    return dict({type(value).__name__: value for value in values}, method=uuid.uuid4().__repr__)


def library_samples():
    moment = datetime.datetime(2020, 1, 1)
    instant = pendulum.instance(moment)
    return {
        "datetime": moment,
        "date": moment.date(),
        "time": moment.time(),
        "timedelta": moment - moment,
        "timezone": datetime.timezone.utc,
        "IsoCalendarDate": moment.isocalendar(),
        "struct_time": moment.timetuple(),
        "UUID": uuid.uuid4(),
        "relativedelta": dateutil.relativedelta.relativedelta(),
        "weekday": dateutil.relativedelta.MO,
        "tzutc": dateutil.tz.UTC,
        "tzoffset": dateutil.tz.tzoffset(None, 60),
        "tzfile": dateutil.tz.gettz("Europe/Paris"),
        "tzlocal": dateutil.tz.tzlocal(),
        "pendulum.DateTime": instant,
        "pendulum.Date": instant.date(),
        "pendulum.Time": instant.time(),
        "pendulum.Interval": instant - instant,
        "pendulum.Duration": (instant - instant) * 2,
        "pendulum.Timezone": pendulum.timezone("Europe/Paris"),
        "pendulum.TimezoneInfo": instant.in_timezone("Europe/Paris").tzinfo,
        "pendulum.FixedTimezone": instant.in_timezone(1).timezone,
        "pendulum.WeekDay": instant.day_of_week,
        "Markup": markupsafe.Markup(),
        "Undefined": jinja2.Undefined(),
        "StrictUndefined": jinja2.StrictUndefined(),
        "Namespace": jinja2.utils.Namespace(),
        "Cycler": jinja2.utils.Cycler(1),
        "Joiner": jinja2.utils.Joiner(),
        "LoopContext": jinja2.runtime.LoopContext([], jinja2.Undefined),
        "BlockReference": jinja2.runtime.BlockReference("", None, [], 0),
        "TemplateReference": jinja2.runtime.TemplateReference(None),
        "TemplateModule": jinja2.Template("").module,
        "Macro": jinja2.Template("{% macro m() %}{% endmacro %}").module.m,
        "_GroupTuple": jinja2.filters._GroupTuple(1, []),
        "KeysView": collections.abc.KeysView({}),
        "class datetime": datetime.datetime,
        "class timedelta": datetime.timedelta,
        "class dict": dict,
        "class object": object,
        "module time": time,
        "module uuid": uuid,
        "module json": json,
        "module dateutil": dateutil,
        "module dateutil.tz": dateutil.tz,
        "module dateutil.parser": dateutil.parser,
        "module dateutil.relativedelta": dateutil.relativedelta,
    }


def timetable_samples(dag):
    if not hasattr(dag, "timetable"):
        return {}
    from airflow.timetables import interval, simple, trigger

    day = datetime.timedelta(1)
    found = [
        interval.CronDataIntervalTimetable("@daily", "UTC"),
        interval.DeltaDataIntervalTimetable(day),
        trigger.CronTriggerTimetable("@daily", timezone="UTC"),
        getattr(trigger, "DeltaTriggerTimetable", interval.DeltaDataIntervalTimetable)(day),
        simple.OnceTimetable(),
        simple.NullTimetable(),
    ]
    return {type(timetable).__name__: timetable for timetable in found}


def dataset_samples():
    from airflow import datasets
    from airflow.models import dataset as models
    from airflow.utils.context import LazyDatasetEventSelectSequence

    event = models.DatasetEvent()
    return {
        "Asset": datasets.Dataset("a"),
        "AssetAlias": datasets.DatasetAlias("a"),
        "AssetAny": datasets.DatasetAny(),
        "AssetAll": datasets.DatasetAll(),
        "EventAsset": models.DatasetModel("a"),
        "EventAlias": models.DatasetAliasModel(),
        "LazyEvents": LazyDatasetEventSelectSequence(None, None),
        **dict.fromkeys(["TriggeringEvent", "ConsumedEvent", "InletEvent"], event),
    }


def asset_samples():
    from airflow import sdk
    from airflow.sdk.api.datamodels import _generated as models
    from airflow.sdk.execution_time import comms

    kinds = {
        "EventAsset": models.AssetReferenceAssetEventDagRun,
        "EventAlias": models.AssetAliasReferenceAssetEventDagRun,
        "InletEventAsset": models.AssetResponse,
        "TriggeringEvent": comms.AssetEventDagRunReferenceResult,
        "ConsumedEvent": models.AssetEventDagRunReference,
        "InletEvent": comms.AssetEventResult,
    }
    return {
        "Asset": sdk.Asset("a"),
        "AssetAlias": sdk.AssetAlias("a"),
        "AssetNameRef": sdk.Asset.ref(name="a"),
        "AssetUriRef": sdk.Asset.ref(uri="a"),
        "AssetAny": sdk.AssetAny(),
        "AssetAll": sdk.AssetAll(),
        **{key: kind.model_construct(**dict.fromkeys(kind.model_fields)) for key, kind in kinds.items()},
    }


def event_samples():
    """Assets, their events and the views of those, and the state that a task's callback sees."""
    major = int(airflow.__version__[0])
    if major == 1:
        return {}
    views = {"ValuesView": collections.abc.ValuesView({}), "ItemsView": collections.abc.ItemsView({})}
    if major > 2:
        return {**views, **asset_samples()}
    from airflow.utils.state import TaskInstanceState

    return {**views, **dataset_samples(), "TaskInstanceState": TaskInstanceState.FAILED}


def classes(macros, **airflow_samples):
    """The real class and attribute names of every kind of value that a template can reach."""
    samples = dict(builtin_samples(), **library_samples(), **timetable_samples(airflow_samples["DAG"]))
    samples.update({key: value for key, value in airflow_samples.items() if not jinja2.is_undefined(value)})
    samples.update(event_samples())
    found = {key: describe(value) for key, value in samples.items() if key != "Proxy"}
    found["Proxy"] = {"module": "builtins", "name": "Proxy", "nameInErrors": "Proxy", "attributes": ""}

    macros.ds_add  # noqa: B018 - Airflow 3 imports the module behind `macros` on first use.
    found["module macros"] = describe(macros, dir(vars(macros).get("_macros_module")) + ["hive"])
    found["module hive"] = dict(found["module time"], attributes="closest_ds_partition max_partition")
    if hasattr(macros, "yaml"):
        import yaml

        found["module yaml"] = describe(macros.yaml, dir(yaml))
    return json.dumps(found)


def defaults(**objects):
    """The attributes that hold a plain value whatever the scenario, as Python literals."""
    found = {}
    for key, value in objects.items():
        names = [] if jinja2.is_undefined(value) else dir(value)
        values = {}
        for name in names:
            if not name.startswith("_") and not VARYING.search(name):
                try:
                    values[name] = getattr(value, name)
                except Exception:
                    continue
        found[key] = {name: repr(item) for name, item in values.items() if is_literal(item)}
    return json.dumps(found)


def settings():
    """Every setting's default: its text, None where it has none, or False where the installation decides."""
    parser = getattr(conf, "_default_values", None) or conf.airflow_defaults
    found = {}
    for section in parser.sections():
        for key in parser.options(section):
            value = conf.get(section, key, fallback=None)
            installed = INSTALLED.search(key) or "/tmp/" in (value or "")
            found[section + "." + key] = False if installed else value
    for section, options in getattr(conf, "deprecated_options", {}).items():
        old_names = [options] if isinstance(section, tuple) else [(section, old) for old in options.values()]
        for old in old_names:
            found.setdefault(old[0] + "." + old[1], False)
    return json.dumps(found)


def old_locales():
    """pendulum 1's day and month names, by locale and strftime code."""
    if hasattr(pendulum, "DateTime"):
        return "{}"
    from pendulum.lang import TRANSLATIONS

    days = [pendulum.create(2024, 1, day) for day in range(1, 8)]
    months = [pendulum.create(2024, month, 1) for month in range(1, 13)]
    samples = {"a": days, "A": days, "b": months, "B": months}
    return json.dumps(
        {
            locale: {code: [date.format("%" + code, locale) for date in dates] for code, dates in samples.items()}
            for locale in TRANSLATIONS
        }
    )


user_defined_macros = {"classes": classes, "defaults": defaults, "settings": settings, "old_locales": old_locales}
