"""Learns what an operator's constructor does with its arguments, by calling it."""

import ast
import copy
import datetime
import inspect
import itertools
import re

TEXT = " {{ Mark }}, ${mark}/ \n"
SAMPLES = {
    "str": [TEXT, "mark", "s3://mark/{{ ds }}/", "gs://mark/key", "/mark.sql", "['mark']"],
    "list": [[TEXT, "mark", "a"], ["mark"], [{"mark": TEXT}]],
    "tuple": [(TEXT, "mark", "a"), ("mark",)],
    "dict": [{"mark": TEXT, "a": {"b": [1]}}, {"mark": "mark"}],
    "int": [7919, 0, True],
    "none": [None],
    "empty": ["", [], {}, ()],
}
ABSENT = object()


def function(*args, **kwargs):
    pass


FILLERS = ["filler", ["filler"], {"filler": "filler"}, 1, function, "s3://filler/key", "gs://filler/key", "monday"]
FILLERS += [datetime.timedelta(1), datetime.time(1), "filler.filler", "projects/a/locations/b/functions/c"]
FILLERS += [{"filler": {"check_statement": "1"}}, {"filler": {"null_check": {"equal_to": 0}}}, {"name": "filler"}]
DISTURBANCES = ["other", "mark", ["other"], {"other": "other"}, 3, True, False, None, datetime.timedelta(2)]


def named_parameters(initializer):
    parameters = list(inspect.signature(initializer).parameters.values())[1:]
    return [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]


def literal(value):
    try:
        return repr(value) if type(ast.literal_eval(repr(value))) is type(value) else None
    except (ValueError, SyntaxError):
        return None


def without(arguments, name):
    return {key: value for key, value in arguments.items() if key != name}


class Trials:
    def __init__(self, cls, base, prepares):
        self.cls, self.prepares = cls, prepares
        chain = [vars(each)["__init__"] for each in cls.__mro__[: cls.__mro__.index(base)] if "__init__" in vars(each)]
        self.has_default, sources = {}, ""
        for initializer in chain:
            for parameter in named_parameters(initializer):
                self.has_default.setdefault(parameter.name, parameter.default is not parameter.empty)
            sources += inspect.getsource(initializer)
            if not inspect.getfullargspec(inspect.unwrap(initializer)).varkw:
                break
        self.has_default.pop("task_id", None)
        self.base_parameters = [each.name for each in named_parameters(base.__init__)]
        # Some constructors take arguments, mostly deprecated ones, out of **kwargs.
        for name in re.findall(r"""kwargs\.pop\(\s*["']([a-z]\w*)""", sources):
            if name not in self.base_parameters:
                self.has_default.setdefault(name, True)
        self.least = self.least_arguments()

    def construct(self, arguments):
        task = self.cls(**{"task_id": "task", **copy.deepcopy(arguments)})
        if self.prepares:
            task.prepare_template()
        return task

    def attempt(self, arguments):
        try:
            return self.construct(arguments)
        except Exception:
            return None

    def guesses(self):
        plain = {name: function if "callable" in name else "filler" for name in self.without_default()}
        for _ in range(len(plain)):
            try:
                self.construct(plain)
            except Exception as error:
                # A subclass may pass its parent's required argument itself.
                doubled = re.search(r"multiple values for (?:keyword )?argument '(\w+)'", str(error))
                plain = without(plain, doubled and doubled.group(1))
        yield plain
        for name in plain:
            yield without(plain, name)
        for name, filler in itertools.product(self.has_default, FILLERS):
            yield {**plain, name: filler}
        for names in itertools.combinations(self.has_default, 2):
            for fillers in itertools.product(FILLERS[:4], repeat=2):
                yield {**plain, **dict(zip(names, fillers))}

    def least_arguments(self):
        """Arguments that the constructor accepts, none of which can be left out; None if no guess is accepted."""
        found = next((guess for guess in self.guesses() if self.attempt(guess)), None)
        for name in list(found or ()):
            if self.attempt(without(found, name)):
                found = without(found, name)
        return found

    def without_default(self):
        return [name for name, has_default in self.has_default.items() if not has_default]

    def required(self):
        needed = [each.name for each in named_parameters(self.cls.__init__)] if self.least is None else self.least
        return [name for name in self.without_default() if name in needed]

    def holds(self, field, arguments):
        # Of two optional arguments a constructor may want exactly one, so the one in `least` has to make way.
        required = {name: self.least[name] for name in self.required()}
        task = self.attempt({**self.least, **arguments}) or self.attempt({**required, **arguments})
        return getattr(task, field, ABSENT) if task else ABSENT

    def argument_of(self, field):
        if field in self.has_default:
            return field
        if self.least is None:
            return None
        setters = [
            name
            for name in [*self.has_default, *({field} & {*self.base_parameters})]
            if any("mark" in repr(self.holds(field, {name: SAMPLES[kind][1]})) for kind in ("str", "list", "dict"))
        ]
        return setters[0] if len(setters) == 1 else None

    def disturbers(self, field, argument, given):
        """The other arguments that change what the field holds."""
        expected = repr(self.holds(field, given))
        if re.search("Mock| at 0x", expected):  # It differs from call to call.
            return []

        def disturbs(name):
            held = (self.holds(field, {**given, name: value}) for value in DISTURBANCES)
            return any(value is not ABSENT and repr(value) != expected for value in held)

        return [name for name in [*self.has_default, "task_id"] if name != argument and disturbs(name)]

    def field(self, name):
        argument = self.argument_of(name)
        if self.least is None:
            return {"argument": argument, "unset": None, "keeps": ""}
        unset = None if argument in self.least else literal(self.holds(name, {}))
        if unset and "filler" in unset:  # It is made from another argument.
            unset = None
        kept = {
            kind: self.disturbers(name, argument, {argument: samples[0]})
            for kind, samples in SAMPLES.items()
            if argument and all(repr(self.holds(name, {argument: sample})) == repr(sample) for sample in samples)
        }
        unset_by = self.disturbers(name, argument, {})
        facts = {
            "argument": argument,
            "unset": None if unset_by else unset,
            "keeps": " ".join(kind for kind, disturbers in kept.items() if not disturbers),
        }
        others = sorted({*unset_by, *itertools.chain(*kept.values())})
        if others:
            facts["changedBy"] = others
            if not {*others} & {*self.least, "task_id"}:
                facts["alone"] = {"unset": unset, "keeps": " ".join(kept)}
        return facts
