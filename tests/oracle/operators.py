"""Records each version's operators, task decorators and missing imports: `python operators.py HOME FOLDER`.

HOME holds the oracle's environments. Each is asked twice, in a process of its own: what it offers, and then which of
the others' offers it lacks.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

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
        subprocess.run([str(part) for part in command], env=environment, cwd=folder, check=True)
        return json.loads(path.read_text())


def answer(path):
    import operator_imports

    question = json.loads(path.read_text())
    offers = operator_imports.offers()
    if question is None:
        path.write_text(json.dumps({module: sorted(names) for module, names in offers.items()}))
        return
    import operator_classes

    path.write_text(json.dumps({**operator_imports.missing(offers, question), **operator_classes.facts(offers)}))


def one_entry_a_line(facts):
    def compact(value):
        return json.dumps(value, separators=(",", ":"))

    def section(value):
        if isinstance(value, dict):
            return "{\n" + ",\n".join(f"{compact(key)}:{compact(value[key])}" for key in sorted(value)) + "\n}"
        return "[\n" + ",\n".join(map(compact, value)) + "\n]" if isinstance(value, list) else compact(value)

    return "{\n" + ",\n".join(f"{compact(key)}:{section(facts[key])}" for key in sorted(facts)) + "\n}\n"


def record(home, folder):
    offered = {}
    for version in VERSIONS:
        for module, names in ask(home, version, None).items():
            offered[module] = sorted({*offered.get(module, ()), *names})
    for version in VERSIONS:
        Path(folder, f"operators-{version}.json").write_text(one_entry_a_line(ask(home, version, offered)))


if sys.argv[1] == "--answer":
    answer(Path(sys.argv[2]))
else:
    record(*sys.argv[1:])
