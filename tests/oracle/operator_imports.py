"""What the installed Airflow lets a DAG file import, and what it refuses."""

import functools
import importlib
import inspect
import logging
import re
import socket
import sys
import types
from pathlib import Path
from unittest import mock

import sqlalchemy

import stand_ins

HOLDS_OPERATORS = re.compile(
    r"airflow\.(contrib\.|providers\.[\w.]+\.)?(operators|sensors|transfers|notifications)(\.|$)"
)
COMMONLY_IMPORTED = re.compile(
    r"""airflow(\.(
        sdk(\.bases\.(operator|sensor|notifier))? | decorators(\.base)? | exceptions | datasets | macros
        | hooks\.base(_hook)?
        | models(\.(baseoperator|connection|dag|dagrun|param|taskinstance|variable|xcom|xcom_arg))?
        | utils\.(dates|helpers|decorators|template|task_group|trigger_rule|edgemodifier|timezone|state|weekday)
    ))?$""",
    re.VERBOSE,
)


def refuse_network(*_):
    raise OSError("constructors are tried without a network")


socket.socket.connect = socket.getaddrinfo = refuse_network
logging.disable(logging.CRITICAL)
if sys.version_info < (3, 7):  # Airflow 1.10 imports its web server's libraries at start-up.
    for library in ("flask_admin", "flask_appbuilder", "flask_login", "cattr", "pandas", "setproctitle", "unicodecsv"):
        sys.modules[library] = mock.MagicMock(__path__=[], __name__=library, __version__="99.0.0", BaseView=object)
    sys.modules["sqlalchemy_jsonfield"] = types.SimpleNamespace(JSONField=lambda **_: sqlalchemy.Text())

import airflow
import airflow.models

stand_ins.install("/site-packages/airflow/")
MAJOR = int(airflow.__version__[0])
BaseOperator = importlib.import_module("airflow.sdk" if MAJOR == 3 else "airflow.models").BaseOperator


def import_name(module, name):
    scope = {}
    exec(f"from {module} import {name}", scope)
    return scope[name]


def path_of(value):
    module = value.__module__
    if not module.startswith("airflow"):  # 1.10's packages import their modules again, as top-level ones.
        file = getattr(sys.modules.get(module), "__file__", "")
        module = re.sub(r".*/site-packages/|\.py$", "", file).replace("/", ".")
    return f"{module}.{value.__name__}"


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
        if "add_deprecated_classes(" in path.read_text(encoding="utf-8"):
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


def deprecation_text(cls):
    """Where a deprecated class says what to use instead."""
    source = inspect.getsource(cls)
    return source if re.search(r"@deprecated\(|class is deprecated", source.split("def ")[0]) else ""


def successors(value):
    """The paths at which later versions may offer something, the likeliest first."""
    if not hasattr(value, "__name__") or not str(getattr(value, "__module__", None)).startswith("airflow"):
        return []
    is_operator = inspect.isclass(value) and issubclass(value, BaseOperator)
    text = deprecation_text(value) if is_operator else ""
    named = re.findall(r"airflow\.[\w.]+\.[A-Z]\w+|\b[A-Z]\w+(?:Operator|Sensor)\b(?=`)", text.split("def ")[0])
    # A deprecated class that names nothing is mostly an old name for its parent.
    parents = [path_of(each) for each in (value.__bases__ if text else ()) if "Base" not in each.__name__]
    return [path_of(value), *named, *parents]


def refusal(load, *arguments):
    try:
        load(*arguments)
    except ImportError as error:
        return str(error)
    return ""


def missing(here, elsewhere):
    """Of what other versions offer, what cannot be imported here."""
    modules, names = {}, {}
    for module, offered in elsewhere.items():
        if module in here:
            for name in offered:
                message = refusal(import_name, module, name)
                target = re.match(r"Could not import `(airflow\.providers\.\w+)", message)
                if message.startswith("cannot import name"):
                    # Python goes on to give the module's path, which depends on the installation.
                    names[f"{module}.{name}"] = re.sub(r" \(/.*\)$", "", message)
                elif target and target.group(1) in here:
                    names[f"{module}.{name}"] = message
        elif module.rpartition(".")[0] in here:
            message = refusal(importlib.import_module, module)
            if message.startswith(f"No module named '{module}'"):
                modules[module] = message
    return {"missingModules": modules, "missingNames": names}


def provider_versions(modules):
    packages = {name: sys.modules.get(name) for name in modules if name.startswith("airflow.providers.")}
    return {
        name[len("airflow.providers.") :]: vars(package)["__version__"]
        for name, package in packages.items()
        if package and "__version__" in vars(package) and "__path__" in vars(package)
    }
