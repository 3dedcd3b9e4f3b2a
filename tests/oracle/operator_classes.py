"""The installed operators, notifiers and task decorators, as src/lib/airflow/operators/recorded.ts describes them."""

import functools
import hashlib
import importlib
import inspect
import json
import sys
from pathlib import Path
from unittest import mock

import airflow
from airflow import DAG

from operator_constructor import BASE_PARAMETERS, fields_of, named_parameters
from operator_formulas import has_unknown, literal
from operator_imports import MAJOR, BaseOperator, path_of
from operator_samples import marked_function
from operator_trials import Study

HOOKS = {1: "airflow.hooks.base_hook", 2: "airflow.hooks.base", 3: "airflow.sdk.bases.hook"}
# Many constructors make a hook, which looks up its connection at once.
importlib.import_module(HOOKS[MAJOR]).BaseHook.get_connection = classmethod(
    lambda *_: mock.MagicMock(extra_dejson={}, extra=None)
)
NOTIFIERS = {2: "airflow.notifications.basenotifier", 3: "airflow.sdk.bases.notifier"}
ROOTS = (BaseOperator, importlib.import_module(NOTIFIERS[MAJOR]).BaseNotifier) if MAJOR > 1 else (BaseOperator,)
RENDERING_STEPS = {
    "get_template_env",
    "prepare_template",
    "render_template",
    "render_template_fields",
    "resolve_template_files",
    "_render_nested_template_fields",
}
DECORATORS = "python bash branch virtualenv external_python branch_virtualenv branch_external_python sensor"
DECORATORS += " short_circuit"
TRIAL_SOURCES = ("samples", "formulas", "constructor", "start", "refusals", "trials")


def is_recorded(cls):
    return inspect.isclass(cls) and issubclass(cls, ROOTS)


def constructor_facts(cls):
    study = Study(cls)
    constructor = study.constructor
    facts = {
        "parameters": {name: literal(constructor.parameters.get(name, Study)) for name in study.samples},
        "fixed": study.fixed,
        "popped": [name for name in study.samples if name not in constructor.parameters],
    }
    if not constructor.is_operator:
        facts["positional"] = [each.name for each in sum(constructor.layers[:1], []) if each.kind != each.KEYWORD_ONLY]
    if study.least is None:
        required = [each.name for each in sum(constructor.layers[:1], []) if each.default is each.empty]
        return {**facts, "required": [required] if required else [], "attributes": {}, "isUntried": True}
    return {
        **facts,
        "required": study.required(),
        "attributes": study.formulas,
        "causes": {
            name: list(study.causes.get(name, ()))
            for name, formula in study.formulas.items()
            if name in study.fields and has_unknown(formula)
        },
        "refusals": study.refusals.facts(),
        "choices": {name: choices for name, choices in study.choices().items() if choices},
    }


@functools.lru_cache(maxsize=None)
def digest(file):
    return hashlib.sha256(Path(file).read_bytes()).hexdigest()


def cached_constructor_facts(cls, cache):
    files = [Path(__file__).with_name(f"operator_{name}.py") for name in TRIAL_SOURCES]
    files += [inspect.getfile(each) for each in cls.__mro__ if is_recorded(each)]
    key = hashlib.sha256((path_of(cls) + "".join(map(digest, files))).encode()).hexdigest()
    path = Path(cache, key + ".json")
    if not path.exists():
        path.write_text(json.dumps(constructor_facts(cls)))
    return json.loads(path.read_text())


def class_facts(cls, cache):
    if cls in ROOTS:
        return {}
    mixins = [each for each in cls.__mro__ if not is_recorded(each) and each not in ROOTS[-1].__mro__]
    own = [cls, *(each for each in mixins if each in cls.__bases__ and each not in BaseOperator.__mro__)]
    bases = [each for each in cls.__bases__ if is_recorded(each)]
    facts = {
        "bases": [path_of(each) for each in bases],
        "fields": fields_of(cls) if not isinstance(getattr(cls, "template_fields", ()), property) else [],
        "extensions": list(getattr(cls, "template_ext", ())),
        "renderers": getattr(cls, "template_fields_renderers", {}),
        "operatorName": getattr(cls, "custom_operator_name", None),
        "overrides": sorted({name for each in own for name in vars(each)} & RENDERING_STEPS),
        **cached_constructor_facts(cls, cache),
    }
    if facts.get("isUntried"):
        print(f"Airflow {airflow.__version__}: could not construct {cls.__name__}", file=sys.stderr)
    return facts


def decorator_classes():
    """By the name after `@task.`."""
    if MAJOR == 1:
        return {}
    from airflow.providers_manager import ProvidersManager

    task = importlib.import_module("airflow.sdk" if MAJOR == 3 else "airflow.decorators").task
    names = sorted({*DECORATORS.split(), *ProvidersManager().taskflow_decorators})
    options = {name: {"python": sys.executable} if "external" in name else {} for name in names}
    return {name: getattr(task, name)(**options[name])(marked_function()).operator_class for name in names}


def dag_parameters():
    parameters = named_parameters(DAG.__init__)
    positional = [each.name for each in parameters if each.kind != each.KEYWORD_ONLY]
    keywords = [each.name for each in parameters if each.kind == each.KEYWORD_ONLY]
    return positional + ["*"] * bool(keywords) + keywords


def facts(offers, cache):
    decorators = decorator_classes()
    offered = {
        f"{module}.{name}": cls for module, names in offers.items() for name, cls in names.items() if is_recorded(cls)
    }
    # Airflow 1.10 imports some modules twice, the second time from outside its package.
    classes = {
        path_of(each): each
        for cls in [*offered.values(), *decorators.values()]
        for each in cls.__mro__
        if is_recorded(each) and each.__module__.startswith("airflow")
    }
    return {
        "classes": {path: class_facts(cls, cache) for path, cls in sorted(classes.items())},
        "aliases": {path: path_of(cls) for path, cls in offered.items() if path != path_of(cls) in classes},
        "decorators": {name: path_of(cls) for name, cls in decorators.items()},
        "baseParameters": BASE_PARAMETERS,
        "dagParameters": dag_parameters(),
    }
