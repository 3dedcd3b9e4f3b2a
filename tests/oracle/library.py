"""Prints the real attribute names of what only users' Python can reach. It runs on Python 3.6 too."""

import calendar
import collections
import csv
import datetime
import hashlib
import importlib
import itertools
import json
import os
import pathlib
import re
import sys
import urllib.parse
from unittest import mock

import jinja2

# Only the probe's other functions need Airflow.
sys.modules.update(dict.fromkeys(["airflow", "airflow.configuration"], mock.Mock()))
describe = importlib.import_module("probe").describe

MODULES = """ast base64 builtins calendar collections contextlib copy csv dataclasses datetime enum fnmatch functools
glob hashlib importlib io itertools locale math operator os pathlib pendulum posixpath pprint pytz random re shlex
string textwrap types urllib urllib.parse yaml zoneinfo"""

samples = {
    "frozenset": frozenset(),
    "enumerate": enumerate([]),
    "zip": zip(),
    "map": map(str, []),
    "filter": filter(None, []),
    "callable_iterator": re.finditer("", ""),
    "itertools": itertools.chain(),
    "type": type,
    "tzinfo": datetime.tzinfo(),
    "re.Match": re.match("", ""),
    "re.Pattern": re.compile(""),
    "re.RegexFlag": re.IGNORECASE,
    "HASH": hashlib.md5(),
    "PosixPath": pathlib.PosixPath(),
    "PurePosixPath": pathlib.PurePosixPath(),
    "_PathParents": pathlib.PurePath().parents,
    "os.environ": os.environ,
    "ParseResult": urllib.parse.urlparse(""),
    "SplitResult": urllib.parse.urlsplit(""),
    "ChainableUndefined": jinja2.ChainableUndefined(),
    "DebugUndefined": jinja2.DebugUndefined(),
    "csv.reader": csv.reader([]),
    "csv.DictReader": csv.DictReader([]),
    "OrderedDict": collections.OrderedDict(),
    "Counter": collections.Counter(),
    "calendar.Day": calendar.MONDAY,
    "_localized_month": calendar.month_name,
    "_localized_day": calendar.day_name,
}
for name in MODULES.split():
    if sys.version_info >= (3, 9) or name not in ("dataclasses", "pytz", "zoneinfo"):
        samples["module " + name] = importlib.import_module(name)
if "module zoneinfo" in samples:
    samples["ZoneInfo"] = samples["module zoneinfo"].ZoneInfo("UTC")
    pytz = samples["module pytz"]
    samples["pytz.UTC"] = pytz.utc
    samples["pytz.FixedOffset"] = pytz.FixedOffset(60)
    samples["pytz.StaticTzInfo"] = pytz.timezone("Etc/GMT+1")
    samples["pytz.DstTzInfo"] = pytz.timezone("Europe/Paris")

facts = {key: describe(value) for key, value in samples.items() if key != "type"}
facts["type"] = {"module": "builtins", "name": "type", "nameInErrors": "type", "attributes": " ".join(dir(type))}
print(json.dumps(facts, indent=0, sort_keys=True))
