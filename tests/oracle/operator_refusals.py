"""Learns for which arguments a constructor raises."""

from operator_formulas import describe_text, evaluate
from operator_samples import UNSET

SCALAR_KINDS = ("str", "int", "float", "function", "timedelta", "datetime", "time")


class Rule:
    def __init__(self, refusal):
        self.refusal = refusal
        # The samples of each argument with which it is raised. The arguments that are not named make no difference.
        self.samples = {}
        self.trials = []

    def matches(self, given):
        return all(given.get(name, UNSET) in samples for name, samples in self.samples.items())


class Refusals:
    def __init__(self, study):
        self.study, self.rules = study, []
        self.required = [name for layer in study.required() for name in layer]
        self.explained = set()

    def matching(self, given, site=None):
        is_missing = any(given.get(name, UNSET) is UNSET for name in self.required)
        return is_missing or any(rule.matches(given) for rule in self.rules if site in (None, rule.refusal.site))

    def learn(self):
        for trial in list(self.study.constructor.trials.values()):
            if trial.refusal and trial not in self.explained and not self.matching(trial.given, trial.refusal.site):
                self.rules.append(self.generalize(self.simplest(trial)))
            self.explained.add(trial)

    def simplest(self, trial):
        for name in self.study.samples:
            simpler = self.study.trial({**trial.given, name: self.study.least.get(name, UNSET)})
            if simpler.refusal and simpler.refusal.site == trial.refusal.site:
                trial = simpler
        return trial

    def generalize(self, trial):
        study, rule, site = self.study, Rule(trial.refusal), trial.refusal.site

        def still_refuses(name, sample):
            changed = study.trial({**trial.given, name: sample})
            if changed.refusal and changed.refusal.site == site:
                rule.trials.append(changed)
            # An earlier refusal hides this one, and says nothing against it.
            is_missing = sample is UNSET and name in self.required
            return is_missing or changed.refusal and changed.refusal.site <= site

        for name, samples in study.samples.items():
            is_changed = trial.given.get(name) is not study.least.get(name)
            if not is_changed and not trial.refusal.is_deliberate:
                continue
            quick = [samples[0], UNSET, study.first(name, "none"), study.first(name, "false")]
            quick += [each for each in samples if each.kind[0] == "="]
            if is_changed or not all(still_refuses(name, each) for each in quick):
                refused = {each for each in samples if still_refuses(name, each)}
                if len(refused) < len(samples):
                    rule.samples[name] = refused
                    study.active += [name] * (name not in study.active)
        rule.trials.insert(0, trial)
        return rule

    def is_certain(self, name, kind, rule, accepted):
        """Whether every value of the kind is refused, and not just those that were tried."""
        samples = [each for each in self.study.samples[name] if each.kind == kind]
        if not set(samples) <= rule.samples[name]:
            return False
        if samples[0].is_exact or kind == "negative" or any(each.given.get(name) in samples for each in accepted):
            return True
        looks = self.study.looks[name]
        if kind[0] in "^$~":
            return rule.refusal.is_deliberate and any(each.kind(name) == "str" for each in accepted)
        # What refuses any object without a look at it checks the type, which settles it for all but containers.
        checks_type = self.study.first(name, "object") in rule.samples[name] and looks.saw_nothing()
        if kind in SCALAR_KINDS and checks_type and rule.refusal.is_deliberate and not rule.refusal.wraps_another:
            return any(each.given.get(name) is self.study.first(name, "object") for each in rule.trials)
        has_choices = any(each.kind(name)[0] == "=" for each in accepted) and not looks.reads_text
        return kind == "str" and has_choices

    def message(self, rule, trials):
        for trial in trials[:5]:
            formula = describe_text(trial.refusal.message, trial.marked())
            if formula and all(self.says(formula, each) for each in trials):
                return formula
        return None

    @staticmethod
    def says(formula, trial):
        try:
            return evaluate(formula, trial.values, trial.kind) == trial.refusal.message
        except (KeyError, TypeError):
            return False

    def facts(self):
        """In the order of the checks. One without an error may or may not be raised, as the value has it."""
        accepted, found = self.study.accepted(), []
        for rule in sorted(self.rules, key=lambda rule: rule.refusal.site):
            kinds = {name: {each.kind for each in samples} for name, samples in rule.samples.items()}
            certain = {
                name: {kind for kind in listed if self.is_certain(name, kind, rule, accepted)}
                for name, listed in kinds.items()
            }
            is_sound = all(certain.values()) and not any(rule.matches(trial.given) for trial in accepted)
            trials = [each for each in rule.trials if all(each.kind(name) in certain[name] for name in certain)]
            message = is_sound and rule.refusal.is_deliberate and self.message(rule, trials)
            if is_sound:
                wording = {"message": message} if message else {}
                found.append({"when": self.conditions(certain), "error": rule.refusal.error, **wording})
            if not is_sound or certain != kinds:
                found.append({"when": self.conditions(kinds)})
        return [each for at, each in enumerate(found) if each not in found[:at]]

    def conditions(self, kinds):
        def listed(name):
            others = {each.kind for each in self.study.samples[name]} - kinds[name]
            return "!" + "|".join(sorted(others)) if len(others) < len(kinds[name]) else "|".join(sorted(kinds[name]))

        return {name: listed(name) for name in kinds}
