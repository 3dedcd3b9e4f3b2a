"""Finds the least arguments that a constructor accepts, from which all other trials start."""

import inspect
import itertools
import re

from operator_constructor import Constructor
from operator_formulas import show
from operator_samples import UNSET, Looks, Sample, samples_for, watched_dict, watched_text

MISSING = re.compile(r"missing keyword argument|Argument \[.*\] is required|missing \d+ required")
# Values of a form that no search would find, by the name of a class or of one of its bases.
SUGGESTED = {
    "BigQueryToSqlBaseOperator": {"dataset_table": Sample("str", "zq.zq")},
    "BigQueryToMsSqlOperator": {"source_project_dataset_table": Sample("str", "zq.zq.zq")},
    "CloudFunctionDeleteFunctionOperator": {"name": Sample("str", "projects/zq/locations/zq/functions/zq")},
    "GKECreateClusterOperator": {"body": Sample("dict", {"name": "zq", "node_pools": [{"name": "zq"}]})},
}


class Start:
    def __init__(self, cls):
        self.constructor = Constructor(cls)
        self.trial = self.constructor.trial
        self.samples = {name: samples_for(name) for name in self.constructor.parameters}
        for name, sample in (item for each in cls.__mro__ for item in SUGGESTED.get(each.__name__, {}).items()):
            self.samples.get(name, []).append(sample)
        self.looks = {}
        # The parents' arguments that the class passes itself, with the error for giving one.
        self.fixed = {}
        self.least = self.find_least()

    @staticmethod
    def fresh(given):
        return {name: sample.fresh() for name, sample in given.items()}

    def first(self, name, kind):
        return next(sample for sample in self.samples[name] if sample.kind == kind)

    def watch(self, name, given):
        """Adds samples for what the constructor looks for in an argument, and says whether it looked."""
        looks = self.looks.setdefault(name, Looks())
        typical = {sample.kind: sample.value for sample in reversed(samples_for(name))}
        for watched, kind in ((watched_text, "str"), (watched_dict, "dict")):
            try:
                self.constructor.call({**self.fresh(given), name: watched(typical[kind], looks)})
            except Exception:
                pass
        known = {show(sample.value) for sample in self.samples[name]}
        self.samples[name] += [each for each in looks.samples(name) if show(each.value) not in known]
        for sample in self.samples[name]:
            if isinstance(sample.value, str) and not sample.is_exact:
                sample.kind = looks.kind_of(sample.value)
        return bool(looks.samples(name))

    def drop_if_fixed(self, refusal):
        doubled = refusal and re.search(r"multiple values for (?:keyword )?argument '(\w+)'", refusal.message)
        if not doubled or doubled.group(1) not in self.samples:
            return False
        self.fixed[doubled.group(1)] = refusal.message
        del self.samples[doubled.group(1)]
        return True

    def find_least(self):
        """Changes one argument at a time, as long as that takes the constructor further."""
        parameters = self.constructor.parameters
        given = {name: self.samples[name][0] for name in parameters if parameters[name] is inspect.Parameter.empty}
        for _ in range(20):
            given = {name: sample for name, sample in given.items() if name in self.samples and sample is not UNSET}
            refusal = self.trial(given).refusal
            if not refusal:
                break
            if self.drop_if_fixed(refusal):
                continue
            # The arguments that the message names are the likeliest.
            names = sorted(self.samples, key=lambda name: (name not in refusal.message, name not in given))
            given = next((each for each in self.changes(given, names) if self.goes_further(each, refusal)), None)
            if given is None:
                return None
        else:
            return None
        for name in list(given):
            if not self.trial({**given, name: UNSET}).refusal:
                del given[name]
        return given

    def changes(self, given, names):
        for name in names:
            self.watch(name, given)
            yield from ({**given, name: sample} for sample in self.samples[name])
        for pair in itertools.combinations([name for name in names if name not in given][:12], 2):
            yield {**given, **{name: self.samples[name][0] for name in pair}}

    def goes_further(self, given, refusal):
        later = self.trial(given).refusal
        is_progress = later and later.site > refusal.site and not MISSING.search(later.message)
        return not later or is_progress and all(each.value or each is UNSET for each in given.values())
