"""Calls a class's constructor with samples, and notes what came of it."""

import datetime
import inspect
import linecache
import re
import sys
import traceback

from airflow import DAG

from operator_formulas import ABSENT, UNKNOWN, describe, literal, show
from operator_imports import MAJOR, BaseOperator
from operator_samples import MARK, UNSET

IDS = {"self.task_id": f"{MARK}_task_{MARK}", "self.dag_id": f"{MARK}_dag_{MARK}"}
DAG_OF_TRIALS = DAG(IDS["self.dag_id"], start_date=datetime.datetime(2001, 1, 1))
TEMPLATE_SETTINGS = ("template_fields", "template_ext")


def named_parameters(initializer):
    parameters = list(inspect.signature(initializer).parameters.values())[1:]
    return [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]


def empty_dag():
    DAG_OF_TRIALS.task_dict.clear()
    if hasattr(DAG_OF_TRIALS, "task_group"):
        DAG_OF_TRIALS.task_group.children.clear()
        DAG_OF_TRIALS.task_group.used_group_ids.clear()
    return DAG_OF_TRIALS


def fields_of(subject):
    fields = getattr(subject, "template_fields", ())
    return [fields] if isinstance(fields, str) else list(fields)


BASE_PARAMETERS = [each.name for each in named_parameters(BaseOperator.__init__)]
BASE_ATTRIBUTES = {*dir(BaseOperator(task_id="task", dag=empty_dag())), *BASE_PARAMETERS}


class Refusal:
    def __init__(self, error):
        frames = list(traceback.walk_tb(error.__traceback__))
        # Sites compare in the order in which a constructor reaches them.
        self.site = tuple(line for _, line in frames)
        self.error, self.message = type(error).__name__, str(error)
        self.wraps_another = error.__context__ is not None
        file, line = frames[-1][0].f_code.co_filename, frames[-1][1]
        # Python before 3.8 gives the last line of a statement.
        lines = range(line - (5 if sys.version_info < (3, 8) else 0), line + 1)
        self.is_deliberate = any(re.match(r"\s*raise ", linecache.getline(file, each)) for each in lines)


class Trial:
    """One call. `given` maps arguments to samples."""

    def __init__(self, constructor, given):
        self.given, self.volatile = given, constructor.volatile
        self.values = {**constructor.defaults, **IDS, **{name: sample.value for name, sample in given.items()}}
        self.refusal, self.held, self.texts, self.formulas = None, {}, {}, {}
        try:
            self.held = constructor.attributes(constructor.call({name: each.fresh() for name, each in given.items()}))
        except Exception as error:
            self.refusal = Refusal(error)
        self.texts = {name: show(value) for name, value in self.held.items()}

    def kind(self, name):
        return self.given.get(name, UNSET).kind

    def marked(self):
        recognizable = {name: each for name, each in self.given.items() if not each.is_exact or each.kind[0] == "="}
        return {**{name: each.value for name, each in recognizable.items()}, **IDS}

    def shown(self, attribute):
        if attribute in self.volatile and not isinstance(self.described(attribute), str):
            return UNKNOWN
        return self.texts.get(attribute) or show(ABSENT)

    def described(self, attribute):
        if attribute not in self.formulas:
            formula = describe(self.held.get(attribute, ABSENT), self.marked())
            self.formulas[attribute] = None if attribute in self.volatile and not isinstance(formula, str) else formula
        return self.formulas[attribute]


class Constructor:
    def __init__(self, cls):
        self.cls, self.is_operator = cls, issubclass(cls, BaseOperator)
        if cls.__name__ in ("AwsBaseOperator", "AwsBaseSensor"):  # They ask their subclasses for a hook.
            hooks = sys.modules["airflow.providers.amazon.aws.hooks.base_aws"]
            self.cls = type(cls)(cls.__name__, (cls,), {"aws_hook_class": hooks.AwsGenericHook, "__module__": __name__})
        self.ignores_unknown = self.is_operator and MAJOR == 1
        if getattr(self.cls, "__abstractmethods__", None):
            self.cls.__abstractmethods__ = frozenset()
        self.layers = [named_parameters(each) for each in self.initializers()]
        self.parameters = {}
        for parameter in (each for layer in self.layers for each in layer):
            if parameter.name not in ("task_id", "dag", "default_args", "params") or not self.is_operator:
                self.parameters.setdefault(parameter.name, parameter.default)
        self.defaults = {name: value for name, value in self.parameters.items() if literal(value)}
        # The attributes that differ from one call to the next, such as random ids.
        self.volatile = set()
        self.trials = {}

    def initializers(self):
        for each in self.cls.__mro__:
            initializer = vars(each).get("__init__")
            if each is BaseOperator or each is object:
                return
            if initializer and each.__module__.startswith("airflow") and each not in BaseOperator.__mro__:
                yield initializer
                if not inspect.getfullargspec(inspect.unwrap(initializer)).varkw:
                    return

    def call(self, arguments):
        if self.is_operator:
            arguments = {"task_id": IDS["self.task_id"], "dag": empty_dag(), **arguments}
        return self.cls(**arguments)

    def attributes(self, made):
        def is_own(name):
            is_inherited = self.is_operator and name in BASE_ATTRIBUTES and name not in self.parameters
            return name in TEMPLATE_SETTINGS or not is_inherited

        held = {name: value for name, value in vars(made).items() if name[0] != "_" and is_own(name)}
        for name in filter(is_own, fields_of(made)):
            try:
                held[name] = getattr(made, name, ABSENT)
            except Exception:  # A property that needs more than a constructor gives.
                held[name] = object()
        return held

    def trial(self, given):
        given = {name: sample for name, sample in given.items() if sample is not UNSET}
        key = frozenset(given.items())
        if key not in self.trials:
            self.trials[key] = Trial(self, given)
        return self.trials[key]

    def popped_keywords(self, given):
        """The arguments, mostly deprecated ones, that are taken out of **kwargs."""
        codes = set()
        sys.setprofile(lambda frame, *_: codes.add(frame.f_code))
        Trial(self, given)
        sys.setprofile(None)
        popping = [code for code in codes if "pop" in code.co_names and "/airflow/" in code.co_filename]
        sources = "".join(inspect.getsource(code) for code in popping if code.co_name != "apply_defaults")
        names = re.findall(r"""(?:kwargs|params)\.pop\(\s*["']([a-z]\w*)""", sources)
        return sorted(set(names) - {*BASE_PARAMETERS, *self.parameters})
