"""The installed operators and task decorators, in the packed form that src/lib/airflow/operators/packed.ts reads."""

import inspect
import sys
from unittest import mock

import airflow
from airflow import DAG

from operator_trials import SAMPLES, Trials, function, named_parameters

MAJOR = int(airflow.__version__[0])
if MAJOR == 3:
    from airflow.sdk import BaseOperator, task
else:
    from airflow.models import BaseOperator
if MAJOR == 2:
    from airflow.decorators import task
if MAJOR == 1:
    from airflow.hooks.base_hook import BaseHook

    # Many constructors make a hook, which looks up its connection at once.
    BaseHook.get_connection = classmethod(lambda *_: mock.MagicMock(extra_dejson={}, extra=None))

RENDERING_METHODS = {
    "render_template_fields",
    "render_template",
    "_render_nested_template_fields",
    "prepare_template",
    "resolve_template_files",
}
# Its prepare_template only parses `parameters` given as text. Trials run it, so that shows in the kinds kept.
ONLY_PREPARES = "SQLExecuteQueryOperator"
# Read from their prepare_template, which does nothing without one of these arguments.
RENDERS_ITSELF_WITH = {
    "HiveOperator": "hiveconf_jinja_translate script_begin_tag",
    "PigOperator": "pigparams_jinja_translate",
}
DECORATORS = "python bash branch virtualenv external_python branch_virtualenv branch_external_python sensor"
DECORATORS += " short_circuit"


def packed_field(trials, name, renderer):
    facts = {**trials.field(name), "renderer": renderer}
    usual = {"argument": name, "unset": None, "keeps": " ".join(SAMPLES), "renderer": None}
    return {key: value for key, value in facts.items() if value != usual.get(key)}


def packed_class(cls):
    own = [each for each in cls.__mro__ if each not in BaseOperator.__mro__]
    overriders = [each.__name__ for each in own if RENDERING_METHODS & set(vars(each))]
    trials = Trials(cls, BaseOperator, prepares=overriders == [ONLY_PREPARES])
    if trials.least is None:
        print(f"Airflow {airflow.__version__}: could not construct {cls.__name__}", file=sys.stderr)
    subject = cls if trials.least is None else trials.construct(trials.least)
    renderers = getattr(subject, "template_fields_renderers", {})
    required = trials.required()
    facts = {
        "fields": [[name, packed_field(trials, name, renderers.get(name))] for name in subject.template_fields],
        "extensions": list(subject.template_ext),
        "parameters": " ".join(name + "!" * (name in required) for name in trials.has_default),
    }
    if overriders and not trials.prepares:
        facts["ownRendering"] = RENDERS_ITSELF_WITH.get(overriders[0], "")
    return facts


def operators(offers):
    """One entry for the classes that share a name and behave alike, as a deprecated subclass and its parent do."""
    places = [
        (name, module, cls)
        for module, names in offers.items()
        for name, cls in names.items()
        if inspect.isclass(cls) and issubclass(cls, BaseOperator)
    ]

    def usual_first(place):
        name, module, cls = place
        is_exported = module == "airflow.sdk"
        return (
            name,
            not is_exported,
            not cls.__module__.startswith("airflow"),
            len(cls.__mro__),
            cls.__module__ != module,
            module,
        )

    measured, entries = {}, []
    for name, module, cls in sorted(places, key=usual_first):
        if cls not in measured:
            measured[cls] = packed_class(cls)
        facts = {"name": name, **measured[cls], **({"className": cls.__name__} if cls.__name__ != name else {})}
        modules = next((modules for known, modules in entries if known == facts), None)
        if modules is None:
            entries.append((facts, [module]))
        else:
            modules.append(module)
    return [{**facts, "modules": " ".join(modules)} for facts, modules in entries]


def decorator(name):
    options = {"python": sys.executable} if "external" in name else {}
    made = (getattr(task, name) if name else task)(**options)(function)().operator
    return {
        "name": type(made).__name__,
        "fields": list(made.template_fields),
        "extensions": list(made.template_ext),
        "parameters": list(Trials(type(made), BaseOperator, prepares=False).has_default),
    }


def dag_parameters():
    parameters = named_parameters(DAG.__init__)
    positional = [each.name for each in parameters if each.kind != each.KEYWORD_ONLY]
    keywords = [each.name for each in parameters if each.kind == each.KEYWORD_ONLY]
    return positional + ["*"] * bool(keywords) + keywords


def facts(offers):
    return {
        "operators": operators(offers),
        "decorators": {name: decorator(name) for name in ["", *DECORATORS.split()] if MAJOR > 1},
        "baseParameters": " ".join(each.name for each in named_parameters(BaseOperator.__init__)),
        "dagParameters": " ".join(dag_parameters()),
    }
