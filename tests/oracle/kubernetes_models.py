"""Prints the models of the Kubernetes client that a pod or job can hold: their attributes in order, `!` if required."""

import inspect
import json
import re

import kubernetes
from kubernetes.client import models


def attributes_of(model):
    def is_required(name):
        try:
            model(**{each: "x" for each in names if each != name})
        except ValueError:
            return True
        return False

    names = [name for name in inspect.signature(model).parameters if name != "local_vars_configuration"]
    model(**dict.fromkeys(names, "x"))  # It fails for a model that checks more than that, which is not simulated.
    return " ".join(name + "!" * is_required(name) for name in names)


names = ["V1Pod", "V1Job"]
for name in names:
    held = re.findall(r"\w*V1\w+", " ".join(getattr(models, name).openapi_types.values()))
    names += [each for each in dict.fromkeys(held) if each not in names]
found = {
    name: attributes_of(getattr(models, name)) for name in sorted(names) if not name.endswith(("Status", "Condition"))
}
print(json.dumps({"version": kubernetes.__version__, "models": found}, indent=0))
