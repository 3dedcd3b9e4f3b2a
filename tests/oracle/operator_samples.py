"""The values that constructors are tried with. src/lib/airflow/load/argument-kinds.ts sorts users' values alike."""

import copy
import datetime
import enum
import re
import sys
import zlib

# Whatever is made from a sample holds this, and so is not taken for a constant.
MARK = "zq"
EXACT = {"none": None, "false": False, "true": True, "zero": 0, "''": "", "[]": [], "()": (), "{}": {}}


class Sample:
    def __init__(self, kind, value):
        self.kind, self.value = kind, value
        self.is_exact = kind in EXACT or kind == "unset" or kind.startswith("=")

    def fresh(self):
        return copy.deepcopy(self.value) if isinstance(self.value, (list, tuple, dict)) else self.value


UNSET = Sample("unset", None)


class Marked:
    """An object of no particular class, as another task's output is."""

    def __repr__(self):
        return f"<{MARK} object>"

    def __deepcopy__(self, _):
        return self


def marked_function():
    def zq_function(*args, **kwargs):
        pass

    return zq_function


def samples_for(name):
    """The first is the typical one. Most kinds have several, so that what depends on more than the kind shows."""
    word = f"{MARK}-{name}-{MARK}".replace("_", "-")
    text = " {{ Zq_" + name + " }}, ${a}/ \n"
    number = 1000 + zlib.crc32(name.encode()) % 9000
    moment = datetime.datetime(2001, 2, 3, tzinfo=datetime.timezone.utc) + datetime.timedelta(seconds=number)
    inexact = {
        "str": [text, word, f"gs://{word}/key", f"s3://{word}/key"],
        "int": [number, 1, number + 100000],
        "negative": [-number, -1],
        "float": [number + 0.5, 0.25],
        "strings": [[text + "1", word + "1", "a"], [word + "2"]],
        "list": [[{word: text + "3"}], [{word: number}, {word + "4": [word]}]],
        "tuple": [(text + "5", word + "5", "a"), (word + "6",)],
        "dict": [{word: text + "7", word + "8": word + "8"}, {word + "9": {word: [text + "9"]}}],
        "function": [marked_function()],
        "timedelta": [datetime.timedelta(seconds=number), datetime.timedelta(days=number)],
        "datetime": [moment, moment + datetime.timedelta(days=400, hours=1)],
        "time": [moment.time(), (moment + datetime.timedelta(hours=1)).time()],
        "object": [Marked()],
    }
    samples = [Sample(kind, value) for kind, values in inexact.items() for value in values]
    return samples + [Sample(kind, value) for kind, value in EXACT.items()] + [UNSET]


def strings_in(value):
    if isinstance(value, type) and issubclass(value, enum.Enum):
        value = [member.value for member in value]
    if isinstance(value, (list, tuple, set, frozenset, dict)) and len(value) < 100:
        return sorted(getattr(item, "value", item) for item in value if isinstance(item, str))
    return []


def strings_near(frame):
    """What a lookup in this frame may have been among."""
    scopes = [frame.f_globals, frame.f_locals]
    owners = [frame.f_locals.get(name) for name in ("self", "cls")]
    named = [scope.get(name) for scope in scopes for name in frame.f_code.co_names + frame.f_code.co_varnames]
    for owner in owners + [each for each in named if isinstance(each, type)]:
        scopes = [getattr(each, "__dict__", {}) for each in (owner, *getattr(owner, "__mro__", type(owner).__mro__))]
        named += [scope.get(name) for scope in scopes for name in frame.f_code.co_names]
    return [text for value in [*frame.f_code.co_consts, *named] for text in strings_in(value)]


class Looks:
    """What a constructor looked for in an argument."""

    def __init__(self):
        self.constants, self.parts, self.keys = {}, {}, {}
        # Kinds of text: `^start`, `$end` and `~part`.
        self.patterns = {}
        # Whether it did more with the text than compare it whole, and whether it compared it with anything at all.
        self.reads_text = self.compares = False

    def saw_nothing(self):
        return not (self.compares or self.reads_text or self.constants or self.keys)

    def kind_of(self, text):
        tests = {"^": text.startswith, "$": text.endswith, "~": text.__contains__}
        return "&".join(kind for kind in self.patterns if tests[kind[0]](kind[1:])) or "str"

    def samples(self, name):
        word = f"{MARK}-{name}"
        constants = [each for each in self.constants if each and MARK not in each.lower() and "|" not in each]
        if self.reads_text:
            constants = dict.fromkeys(each for text in constants for each in (text, text.lower(), text.upper()))
        found = [Sample("=" + constant, constant) for constant in constants]
        found += [Sample("str", text) for part in self.parts for text in (part + word, word + part)]
        spellings = {"^": "{1}{0}", "$": "{0}{1}", "~": "{0}{1}{0}"}
        texts = [spellings[kind[0]].format(each, kind[1:]) for kind in self.patterns for each in (word, word.upper())]
        found += [Sample("str", text) for text in texts]
        keys = [key for key in self.keys if MARK not in key]
        dicts = [{key: f"{word}-{key}"} for key in keys] + [{key: f"{word}-{key}" for key in keys}] * (len(keys) > 1)
        return found + [Sample("dict", each) for each in dicts]


def watched_text(text, looks):
    def note(sign, parts):
        looks.reads_text = True
        wanted = [part for part in strings_in([parts]) + strings_in(parts) if part and not re.search("[|&]", part)]
        looks.patterns.update({sign + part: True for part in wanted if MARK not in part.lower()})

    class Watched(str):
        def __eq__(self, other):
            looks.compares = True
            if isinstance(other, str):
                looks.constants[str.__str__(getattr(other, "value", other))] = True
            return str.__eq__(self, other)

        def __ne__(self, other):
            return self.__eq__(other) is not True

        def __hash__(self):
            looks.compares = True
            looks.constants.update(dict.fromkeys(strings_near(sys._getframe(1))))
            return str.__hash__(self)

        def __contains__(self, part):
            note("~", part)
            return str.__contains__(self, part)

        def __getattribute__(self, name):
            method = str.__getattribute__(self, name)
            if name.startswith("_") or not hasattr(str, name):
                return method
            looks.reads_text = True

            def watched(*args, **kwargs):
                if name in ("startswith", "endswith"):
                    note("^" if name == "startswith" else "$", args[0])
                elif re.match("r?find|r?split|r?partition|count|replace", name):
                    looks.parts.update(dict.fromkeys(strings_in(args[:1])))
                result = method(*args, **kwargs)
                return Watched(result) if name in ("lower", "upper", "strip", "casefold") else result

            return watched

    return Watched(text)


def watched_dict(items, looks):
    def watching(name):
        def method(self, key, *args):
            if isinstance(key, str):
                looks.keys[key] = True
            return getattr(dict, name)(self, key, *args)

        return method

    names = ("__contains__", "__getitem__", "get", "pop", "setdefault")
    return type("Watched", (dict,), {name: watching(name) for name in names})(copy.deepcopy(items))
