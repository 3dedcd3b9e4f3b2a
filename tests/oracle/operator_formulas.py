"""Finds a formula that gives an attribute in every trial. src/lib/airflow/operators/formulas.ts has the forms.

`values` maps the names of arguments to what was given or to their default, and `kinds` to the kinds of those.
"""

import datetime
import json
import os
import re
import time

from operator_samples import MARK, Marked

ABSENT = Marked()
UNKNOWN = "<?>"
SCALARS = (str, bytes, int, float, bool, type(None))
GIVEN_WHOLE = (datetime.timedelta, datetime.datetime, datetime.time)
# What comes from a sample, the clock or this installation is no constant.
VARYING = re.compile(
    "|".join(
        [MARK, re.escape(UNKNOWN), "site-packages", re.escape(os.environ["HOME"]), " at 0x", "Mock", "stand_ins"]
        + [time.strftime("%Y-?%m-?%d"), str(int(time.time()))[:5]]
    ),
    re.IGNORECASE,
)
CONVERSIONS = {"str": str, "repr": repr, "lower": str.lower, "upper": str.upper, "strip": str.strip}
CONVERSIONS["isoformat"] = datetime.datetime.isoformat


def show(value):
    """Text that is equal for equal values of equal types."""
    kind = type(value)
    if kind in SCALARS or kind in GIVEN_WHOLE:
        return repr(value)
    if kind is list:
        return "[" + ", ".join(map(show, value)) + "]"
    if kind is tuple:
        return "(" + ", ".join(map(show, value)) + ("," if len(value) == 1 else "") + ")"
    if kind is dict:
        return "{" + ", ".join(f"{show(key)}: {show(item)}" for key, item in value.items()) + "}"
    if kind is Marked or kind.__name__ == "function" and value.__name__ == "zq_function":
        return f"<{MARK} {id(value)}>"
    return UNKNOWN


def literal(value):
    text = show(value)
    return None if VARYING.search(text) or "datetime." in text or text in ("inf", "nan") else text


def evaluate(formula, values, kinds):
    if formula is False:
        return ABSENT
    if isinstance(formula, str):
        return values[formula]
    form, *operands = formula
    if form == "=":
        return eval(operands[0])
    if form == "if":
        name, listed, then, otherwise = operands
        return evaluate(then if kinds(name) in listed.split("|") else otherwise, values, kinds)
    if form in CONVERSIONS:
        return CONVERSIONS[form](values[operands[0]])
    if form == "text":
        return "".join(part if at % 2 == 0 else evaluate(part, values, kinds) for at, part in enumerate(operands))
    items = []
    for operand in operands:
        if isinstance(operand, list) and operand[0] == "*":
            items += values[operand[1]].items() if form == "dict" else values[operand[1]]
        elif form == "dict":
            items.append((operand[1], evaluate(operand[2], values, kinds)))
        else:
            items.append(evaluate(operand, values, kinds))
    return {"list": list, "tuple": tuple, "dict": dict}[form](items)


def is_unknown(formula, kinds):
    while isinstance(formula, list) and formula[0] == "if":
        formula = formula[3] if kinds(formula[1]) in formula[2].split("|") else formula[4]
    return formula is None


def has_unknown(formula):
    return formula is None or isinstance(formula, list) and formula[0] == "if" and any(map(has_unknown, formula[3:]))


def gives(formula, trial, shown):
    try:
        return UNKNOWN not in shown and show(evaluate(formula, trial.values, trial.kind)) == shown
    except (KeyError, TypeError, AttributeError, ValueError):
        return False


def describe_text(text, marked):
    spellings = {}
    for name, value in marked.items():
        for form, convert in CONVERSIONS.items():
            try:
                spellings.setdefault(convert(value), [form, name])
            except TypeError:
                pass
    if text in spellings:
        return spellings[text]
    found = sorted((each for each in spellings if len(each) > 3 and each in text), key=len, reverse=True)
    parts = re.split("(" + "|".join(map(re.escape, found)) + ")", text) if found else [text]
    if any(VARYING.search(part) for part in parts[::2]):
        return None
    if not found:
        return ["=", repr(text)]
    return ["text", *(spellings[part] if at % 2 else part for at, part in enumerate(parts))]


def describe_items(value, marked):
    is_dict = isinstance(value, dict)
    items, operands = list(value.items() if is_dict else value), []
    sources = {
        name: list(each.items() if isinstance(each, dict) else each)
        for name, each in marked.items()
        if isinstance(each, dict if is_dict else (list, tuple))
    }
    while items:
        spread = next((name for name, run in sources.items() if show(items[: len(run)]) == show(run)), None)
        if spread:
            operands.append(["*", spread])
            del items[: len(sources[spread])]
            continue
        item = items.pop(0)
        formula = describe(item[1] if is_dict else item, marked)
        if formula is None or is_dict and not (isinstance(item[0], str) and literal(item[0])):
            return None
        operands.append([":", item[0], formula] if is_dict else formula)
    if all(operand[0] == "=" or operand[0] == ":" and operand[2][0] == "=" for operand in operands):
        return ["=", show(value)]
    return [type(value).__name__, *operands]


def describe(value, marked):
    """A formula for a value in terms of the arguments that can be recognized in it, or None."""
    if value is ABSENT:
        return False
    shown = show(value)
    if UNKNOWN in shown:
        return None
    for name, given in marked.items():
        if show(given) == shown:
            return name
    if type(value) is str:
        return describe_text(value, marked)
    if type(value) in (list, tuple, dict):
        return describe_items(value, marked)
    return literal(value) and ["=", shown]


def size(formula):
    return len(json.dumps(formula))


class Fit:
    """Fits one attribute."""

    def __init__(self, attribute, kinds_of):
        self.attribute, self.kinds_of = attribute, kinds_of

    def explains(self, formula, trials):
        return all(gives(formula, trial, trial.shown(self.attribute)) for trial in trials)

    def leaves(self, trials, names):
        yield from names
        seen = []
        for trial in trials[:40]:
            formula = trial.described(self.attribute)
            if formula is not None and formula not in seen and len(seen) < 6:
                seen.append(formula)
        # A formula that uses an argument comes before a constant that happens to agree.
        yield from sorted(seen, key=lambda formula: formula is False or formula[0] == "=")

    def tree(self, trials, names, open_names=None):
        """The smallest formula that explains the trials by the kinds of `open_names`."""
        open_names = names if open_names is None else open_names
        for leaf in self.leaves(trials, open_names + [name for name in names if name not in open_names]):
            if self.explains(leaf, trials):
                return leaf
        splits = [self.split(trials, names, open_names, name) for name in open_names]
        return min(splits, key=lambda formula: (self.unexplained(formula, trials), size(formula)), default=None)

    def unexplained(self, formula, trials):
        return sum(is_unknown(formula, trial.kind) for trial in trials)

    def split(self, trials, names, open_names, name):
        groups = {}
        for trial in trials:
            groups.setdefault(trial.kind(name), []).append(trial)
        rest = [each for each in open_names if each != name]
        branches = []
        for kind, group in groups.items():
            fitting = next((kinds for formula, kinds in branches if formula and self.explains(formula, group)), None)
            if fitting is None:
                formula = self.tree(group, names, rest)
                fitting = next((kinds for known, kinds in branches if known == formula), None)
            if fitting is None:
                branches.append((formula, [kind]))
            else:
                fitting.append(kind)
        untried = [kind for kind in self.kinds_of(name) if kind not in groups]
        if untried:
            unknown = next((kinds for formula, kinds in branches if formula is None), None)
            branches.append((None, untried)) if unknown is None else unknown.extend(untried)
        (formula, _), *others = sorted(branches, key=lambda branch: -len(branch[1]))
        for then, kinds in others:
            formula = ["if", name, "|".join(sorted(kinds)), then, formula]
        return formula
