"""Records each version's operators, notifiers, task decorators and missing imports: `python operators.py HOME FOLDER`.

HOME holds the oracle's environments. Each is asked twice, in a process of its own: what it offers, and then for its
classes and for which of the others' offers it lacks. The files of providers that it does not have are left as they are.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from operator_files import write_version

VERSIONS = ("1.10", "2.10", "3.1")


def ask(home, version, question):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "exchange.json")
        path.write_text(json.dumps(question))
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": folder,
            "AIRFLOW_HOME": folder,
            "TZ": "UTC",
            "LANG": "C.UTF-8",
            "PYTHONHASHSEED": "1",
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTHONWARNINGS": "ignore",
            "AIRFLOW__CORE__LOAD_EXAMPLES": "False",
        }
        command = [Path(home, version, "bin/python"), Path(__file__).resolve(), "--answer", path]
        subprocess.run(
            [str(part) for part in command], env=environment, cwd=folder, check=True, stdout=subprocess.DEVNULL
        )
        return json.loads(path.read_text())


def answer(path):
    import operator_imports

    question = json.loads(path.read_text())
    offers = operator_imports.offers()
    if question is None:
        offered = {
            module: {name: operator_imports.successors(value) for name, value in names.items()}
            for module, names in offers.items()
        }
        path.write_text(json.dumps(offered))
        return
    import operator_classes

    facts = {
        "airflow": operator_imports.airflow.__version__,
        "providers": operator_imports.provider_versions(offers),
        **operator_imports.missing(offers, question["elsewhere"]),
        **operator_classes.facts(offers, question["cache"]),
    }
    path.write_text(json.dumps(facts))


def offered_elsewhere(version, offers):
    """What a newer provider has may be installed beside an older Airflow, so only its removals count."""
    elsewhere = {}
    for other in VERSIONS:
        is_newer = VERSIONS.index(other) > VERSIONS.index(version)
        for module, names in offers[other].items():
            if not (is_newer and module.startswith("airflow.providers") and version != VERSIONS[0]):
                elsewhere[module] = sorted({*elsewhere.get(module, ()), *names})
    return elsewhere


def replacements(version, offers, facts):
    """For each operator that cannot be imported, the path of the one that takes its place."""
    successors, by_name = {}, {}
    for other in reversed(VERSIONS):
        for module, names in offers[other].items():
            for name, paths in names.items():
                successors.setdefault(f"{module}.{name}", []).extend(paths)
    for path in facts["classes"]:
        by_name.setdefault(path.rpartition(".")[2], []).append(path)

    def is_missing(path):
        parents = [path.rsplit(".", count)[0] for count in range(1, path.count("."))]
        return path in facts["missingNames"] or any(parent in facts["missingModules"] for parent in parents)

    def replacement(path):
        candidates = [path]
        for candidate in candidates:
            candidates += [each for each in dict.fromkeys(successors.get(candidate, ())) if each not in candidates]
        exact = [facts["aliases"].get(each, each) for each in candidates]
        namesakes = [by_name.get(each.rpartition(".")[2], ()) for each in candidates]
        found = [each for each in exact if each in facts["classes"]] + [each[0] for each in namesakes if each]
        return next((each for each in found if ".Base" not in each or ".Base" in path), None)

    found = {path: replacement(path) for path in successors if is_missing(path)}
    return {path: new for path, new in found.items() if new}


def record(home, folder):
    offers = {version: ask(home, version, None) for version in VERSIONS}
    for version in VERSIONS:
        cache = Path(home, "operator-trials", version).resolve()
        cache.mkdir(parents=True, exist_ok=True)
        facts = ask(home, version, {"elsewhere": offered_elsewhere(version, offers), "cache": str(cache)})
        write_version(folder, version, {**facts, "replacements": replacements(version, offers, facts)})


if sys.argv[1] == "--answer":
    answer(Path(sys.argv[2]))
else:
    record(*sys.argv[1:])
