"""What the installed Airflow lets a DAG file import, and what it refuses."""

import functools
import importlib
import importlib.machinery
import logging
import re
import socket
import sys
import types
from pathlib import Path
from unittest import mock

import sqlalchemy

HOLDS_OPERATORS = re.compile(r"airflow\.(contrib\.|providers\.[\w.]+\.)?(operators|sensors)(\.|$)")
COMMONLY_IMPORTED = re.compile(
    r"""airflow(\.(
        sdk(\.bases\.(operator|sensor))? | decorators(\.base)? | exceptions | datasets | macros | hooks\.base(_hook)?
        | models(\.(baseoperator|connection|dag|dagrun|param|taskinstance|variable|xcom|xcom_arg))?
        | utils\.(dates|helpers|decorators|template|task_group|trigger_rule|edgemodifier|timezone|state|weekday)
    ))?$""",
    re.VERBOSE,
)


class StandIns:
    """Stands in for any library that Airflow itself imports and the environment lacks."""

    def find_spec(self, name, path, target=None):
        frame = sys._getframe(1)
        while frame.f_globals.get("__name__", "").startswith(("importlib", "_frozen_importlib")):
            frame = frame.f_back
        if name.startswith("airflow") or "/site-packages/airflow/" not in frame.f_code.co_filename:
            return None
        return importlib.machinery.ModuleSpec(name, self, is_package=True)

    def create_module(self, spec):
        return mock.MagicMock(__path__=[], __name__=spec.name, __version__="99.0.0", BaseView=object)

    def exec_module(self, module):
        pass


def refuse_network(*_):
    raise OSError("constructors are tried without a network")


socket.socket.connect = socket.getaddrinfo = refuse_network
logging.disable(logging.CRITICAL)
if sys.version_info < (3, 7):  # Airflow 1.10 imports its web server's libraries at start-up.
    for library in ("flask_admin", "flask_appbuilder", "flask_login", "cattr", "pandas", "setproctitle", "unicodecsv"):
        sys.modules[library] = StandIns().create_module(importlib.machinery.ModuleSpec(library, None))
    sys.modules["sqlalchemy_jsonfield"] = types.SimpleNamespace(JSONField=lambda **_: sqlalchemy.Text())

import airflow
import airflow.models

sys.meta_path.append(StandIns())


def import_name(module, name):
    scope = {}
    exec(f"from {module} import {name}", scope)
    return scope[name]


def redirects(module):
    """The names that a deprecated module forwards."""
    forward = vars(module).get("__getattr__")
    return forward.args[0] if isinstance(forward, functools.partial) else {}


def module_names():
    root = Path(airflow.__file__).parent
    paths = {path.relative_to(root.parent).with_suffix("").parts for path in root.rglob("*.py")}
    on_disk = {".".join(parts[:end]) for parts in paths for end in range(1, len(parts) + 1)}
    # Deprecated modules have no file: their package puts them in sys.modules when it is imported.
    for path in sorted(root.rglob("__init__.py")):
        if "add_deprecated_classes(" in path.read_text():
            importlib.import_module(".".join(path.parent.relative_to(root.parent).parts))
    public = re.compile(r"airflow(\.[a-zA-Z]\w*)*$")
    return sorted(name for name in {*on_disk, *sys.modules} if public.match(name))


def offered_names(name):
    """Public classes and functions, without those that a module imports only for its own use."""
    try:
        module = importlib.import_module(name)
    except Exception as error:
        print(f"Airflow {airflow.__version__}: skipped {name}: {error!r}", file=sys.stderr)
        return {}
    own = vars(getattr(module, "_parent_module", module))  # 1.10 wraps its packages in an importer.
    listed = {*own.get("__all__", ()), *own.get("__lazy_imports", ()), *redirects(module)}
    listed.update(getattr(module, "_attribute_modules", ()))
    found = {}
    for key in sorted({*own, *listed}):
        if not re.match(r"[a-zA-Z]", key):
            continue
        try:
            value = import_name(name, key)
        except ImportError:
            found[key] = None  # It is forwarded to a provider that is not installed.
            continue
        if callable(value) and (key in listed or str(getattr(value, "__module__", "")).startswith("airflow")):
            found[key] = value
    defines = any(value is not None and value.__module__ == name for value in found.values())
    if "__path__" in own or not defines:
        return found
    return {key: value for key, value in found.items() if key in listed or value.__module__ == name}


def offers():
    """Every public module, with the names of those that DAG files import from."""
    return {
        name: offered_names(name) if HOLDS_OPERATORS.match(name) or COMMONLY_IMPORTED.match(name) else {}
        for name in module_names()
    }


def refusal(load, *arguments):
    try:
        load(*arguments)
    except ImportError as error:
        return str(error)
    return ""


def missing(here, anywhere):
    modules, names, locations = {}, {}, {}
    for module, offered in anywhere.items():
        if module.startswith("airflow.providers") and not airflow.__version__.startswith("1."):
            continue
        if module in here:
            absent = [name for name in offered if refusal(import_name, module, name).startswith("cannot import name")]
            if absent:
                names[module] = " ".join(absent)
                place = re.search(r"\((?:.*/site-packages/)?(.*)\)$", refusal(import_name, module, absent[0]))
                if place:
                    locations[module] = place.group(1)
        elif module.rpartition(".")[0] in here:
            message = refusal(importlib.import_module, module)
            if message.startswith(f"No module named '{module}'"):
                modules[module] = message[len(f"No module named '{module}'") :]
    return {"missingModules": modules, "missingNames": names, "moduleLocations": locations}
