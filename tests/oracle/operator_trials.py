"""Learns what a constructor does with its arguments, by calling it.

It finds the least arguments that are accepted, varies each argument and then pairs of those that matter, and fits a
formula to each attribute. Random calls then test the formulas, and one that stays wrong is dropped.
"""

import itertools
import random

from operator_constructor import TEMPLATE_SETTINGS, Trial, fields_of
from operator_formulas import UNKNOWN, Fit, gives, is_unknown, show, size
from operator_refusals import Refusals
from operator_samples import UNSET, Sample, samples_for
from operator_start import MISSING, Start

# Stands for any keyword that the constructor takes without naming it.
OTHER = "any_other_keyword"
COMMON_KINDS = ("unset", "none", "true", "false", "int", "str", "strings", "dict")
ROUNDS = 4


class Study(Start):
    def __init__(self, cls):
        super().__init__(cls)
        self.causes, self.formulas, self.active = {}, {}, []
        self.random = random.Random(0)
        if self.least is None:
            return
        self.base = self.trial(self.least)
        again = Trial(self.constructor, self.least)
        self.constructor.volatile.update(name for name, text in again.texts.items() if text != self.base.texts[name])
        self.fields = {*fields_of(self.constructor.call(self.fresh(self.least))), *TEMPLATE_SETTINGS}
        self.complete_parameters()
        self.refusals = Refusals(self)
        self.vary_each()
        self.vary_pairs()
        self.fit_and_test()

    def complete_parameters(self):
        for name in self.constructor.popped_keywords(self.least):
            self.samples[name] = samples_for(name)
        for name in list(self.samples):
            self.drop_if_fixed(self.trial({**self.least, name: self.samples[name][0]}).refusal)
        other = self.trial({**self.least, OTHER: Sample("str", "zq")})
        if not other.refusal and (other.texts != self.base.texts or not self.constructor.ignores_unknown):
            self.samples[OTHER] = samples_for(OTHER)
        self.constructor.trials = {frozenset(self.least.items()): self.base}

    def required(self):
        """By constructor in the chain, since each reports only its own."""
        refusals = {name: self.trial({**self.least, name: UNSET}).refusal for name in self.least}
        names = {name for name, refusal in refusals.items() if refusal and MISSING.search(refusal.message)}
        layers = []
        for layer in self.constructor.layers:
            layers.append([each.name for each in layer if each.name in names and each.default is each.empty])
            names -= set(layers[-1])
        return [layer for layer in layers if layer]

    def choices(self):
        """The kinds of text that the constructor looks for in each argument."""
        whole = {name: [each.kind for each in listed if each.kind[0] == "="] for name, listed in self.samples.items()}
        return {name: whole[name] + list(self.looks[name].patterns) for name in whole}

    def note_causes(self, before, after):
        names = [name for name in self.samples if before.given.get(name) is not after.given.get(name)]
        for attribute in {**before.texts, **after.texts}:
            if before.shown(attribute) != after.shown(attribute):
                self.causes.setdefault(attribute, {}).update(dict.fromkeys(names))

    def only_stores(self, stores):
        """Whether these arguments, all at once, go unchanged to their attributes and do nothing else."""
        for at in range(len(samples_for("")) - 1):
            trial = self.trial({**self.least, **{name: self.samples[name][at] for name in stores}})
            stored = {each: show(trial.values[name]) for name, attributes in stores.items() for each in attributes}
            expected = {**{each: self.base.shown(each) for each in self.base.texts}, **stored}
            if trial.refusal or expected != {each: trial.shown(each) for each in trial.texts}:
                return False
        return True

    def find_active(self, stores):
        names = list(stores)
        if not names or self.only_stores(stores):
            return []
        if len(names) == 1:
            return names
        halves = (names[: len(names) // 2], names[len(names) // 2 :])
        return [name for half in halves for name in self.find_active({name: stores[name] for name in half})]

    def vary_each(self):
        stores = {}
        for name in self.samples:
            sample = self.samples[name][1 if self.least.get(name) is self.samples[name][0] else 0]
            trial = self.trial({**self.least, name: sample})
            if self.watch(name, self.least) or trial.refusal:
                self.active.append(name)
            else:
                self.note_causes(self.base, trial)
                stores[name] = [each for each, text in trial.texts.items() if text == show(sample.value)]
        for name in self.find_active(stores):
            self.active.append(name)
        for name in list(self.active):
            self.vary(name, self.base)

    def vary(self, name, start):
        settings = {}
        for sample in list(self.samples[name]):
            trial = self.trial({**start.given, name: sample})
            if trial.refusal and not sample.is_exact:
                site = trial.refusal.site
                if site not in settings:
                    settings[site] = self.setting_that_accepts(name, trial)
                trial = self.trial({**trial.given, **settings[site]})
            if not trial.refusal:
                self.note_causes(start, trial)

    def setting_that_accepts(self, name, refused):
        """A change to other arguments with which this one is accepted, as where only one of two may be given."""
        others = [other for other in self.samples if other != name]
        changes = [{other: UNSET} for other in others if other in refused.given]
        changes += [dict.fromkeys(pair, UNSET) for pair in itertools.combinations(map(min, changes), 2)]
        if refused.refusal.is_deliberate:
            changes += [{other: self.samples[other][0]} for other in others if other not in refused.given]
            changes += [{other: self.first(other, "false")} for other in others]
        found = next((each for each in changes if not self.trial({**refused.given, **each}).refusal), {})
        if found:
            self.watch(name, {**refused.given, **found})
            self.active += [other for other in found if other not in self.active]
        return found

    def vary_pairs(self):
        for first, second in itertools.combinations(self.active, 2):
            step = self.trial({**self.least, first: self.usual(first)})
            trial = self.trial({**step.given, second: self.usual(second)})
            if not step.refusal and not trial.refusal:
                self.note_causes(step, trial)

    def accepted(self):
        return [trial for trial in self.constructor.trials.values() if not trial.refusal]

    def usual(self, name):
        """The first sample that is accepted on its own."""
        is_accepted = (each for each in self.samples[name] if not self.trial({**self.least, name: each}).refusal)
        return next((each for each in is_accepted if each.value), self.samples[name][0])

    def fit(self, attribute):
        names = list(self.causes.get(attribute, ()))
        limit = 3 if attribute in self.fields else 2
        fit = Fit(attribute, lambda name: self.accepted_kinds.get(name, ()))

        def distinct(trials):
            return list({(*map(each.given.get, names), each.shown(attribute)): each for each in trials}.values())

        # Only with all of them given can each be recognized in a dict that gathers them.
        gathered = self.trial({**self.least, **{name: self.usual(name) for name in names}})
        trials = distinct([gathered] * (not gathered.refusal) + self.accepted())
        leaf = fit.tree(trials, names, [])
        if leaf is not None or all(UNKNOWN in trial.shown(attribute) for trial in trials):
            return leaf
        # With more causes than can be tried together, it is known only while the last of them are left alone.
        names.sort(key=lambda name: (name != attribute.lstrip("_"), name not in self.least))
        varied, held, start = names[:limit], names[limit:], self.least
        exceptions = self.exceptions(attribute, gathered, names) if held else []
        if 0 < len(exceptions) <= limit:
            varied, held, start = exceptions, [], gathered.given
        is_thorough = len(varied) == 1 or len(varied) == 2 and attribute in self.fields
        choices = [self.one_of_each_kind(name, is_thorough) for name in varied]
        grid = [self.trial({**start, **dict(zip(varied, samples))}) for samples in itertools.product(*choices)]
        tried = {name: {each.kind for each in samples} for name, samples in zip(varied, choices)}
        tried.update({name: {self.base.kind(name)} for name in held})
        trials = [each for each in grid + self.accepted() if not each.refusal]
        trials = [each for each in trials if all(each.kind(name) in kinds for name, kinds in tried.items())]
        formula = fit.tree(distinct(trials), names, varied)
        for name in held if formula is not None else ():
            formula = ["if", name, self.base.kind(name), formula, None]
        return formula if attribute in self.fields or size(formula) < 250 else None

    def exceptions(self, attribute, gathered, names):
        """Of the arguments that an attribute gathers, those that it does not take as they are when left out."""
        formula = gathered.described(attribute)
        steps = {name: self.trial({**gathered.given, name: UNSET}) for name in names if formula}
        accepted = {name: step for name, step in steps.items() if not step.refusal}
        return [name for name, step in accepted.items() if not gives(formula, step, step.shown(attribute))]

    def one_of_each_kind(self, name, is_thorough):
        firsts = [each for each in self.samples[name] if each is self.first(name, each.kind)]
        choices = [each for each in firsts if each.kind[0] in "=^$~"][:6]
        listed = firsts if is_thorough else [each for each in firsts if each.kind in COMMON_KINDS] + choices
        return list(dict.fromkeys([*listed, self.least.get(name, UNSET), self.usual(name)]))

    def is_common(self, name, sample):
        return sample.kind in COMMON_KINDS and sample is self.first(name, sample.kind) or sample is self.least.get(name)

    def mistakes(self, trial):
        return [
            attribute
            for attribute in {**trial.texts, **self.formulas}
            if attribute not in self.formulas
            or not is_unknown(self.formulas[attribute], trial.kind)
            and not gives(self.formulas[attribute], trial, trial.shown(attribute))
        ]

    def random_arguments(self):
        share = self.random.choice((0.15, 0.4, 0.9))
        given = dict(self.least)
        for name in self.random.sample(list(self.samples), len(self.samples)):
            if self.random.random() < (max(share, 0.4) if name in self.active else share):
                is_common = self.random.random() < 0.6
                choices = [each for each in self.samples[name] if not is_common or self.is_common(name, each)]
                changed = {**given, name: self.random.choice(choices)}
                if not self.refusals.matching(changed):
                    given = changed
        return given

    def trace(self, trial):
        """Goes back to the least arguments one at a time, to see which of them matter."""
        for names in (list(self.samples), reversed(list(self.samples))):
            last = trial
            for name in names:
                step = self.trial({**last.given, name: self.least.get(name, UNSET)})
                if not step.refusal:
                    self.note_causes(last, step)
                    last = step
            self.note_causes(last, self.base)

    def fit_and_test(self):
        wrong = {attribute: True for trial in self.accepted() for attribute in trial.texts}
        for _ in range(ROUNDS):
            self.refusals.learn()
            self.accepted_kinds = {name: {each.kind(name) for each in self.accepted()} for name in self.samples}
            self.formulas.update({attribute: self.fit(attribute) for attribute in wrong})
            self.refusals.learn()
            probes = [self.trial(self.random_arguments()) for _ in range(12 + 8 * min(len(self.active), 10))]
            wrong = {}
            for trial in self.accepted():
                new = [attribute for attribute in self.mistakes(trial) if attribute not in wrong]
                if new:
                    self.trace(trial)
                    wrong.update(dict.fromkeys(new))
            if not wrong and not any(probe.refusal for probe in probes):
                break
        self.refusals.learn()
        self.formulas.update(dict.fromkeys(wrong))
