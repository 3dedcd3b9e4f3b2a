"""Writes a task for each argument of each operator with Jinja in that argument, and renders it in real Airflow.

operators.js runs it inside the oracle as a macro, which gives it a real context and spares a database for each task.
"""

import importlib
import json
import re

import jinja2

from driver import failure
from operator_constructor import fields_of
from operator_formulas import ABSENT
from operator_imports import MAJOR, BaseOperator
from operator_start import Start

import operator_classes  # isort: skip  # noqa: F401  It keeps constructors from looking up connections.

takes_context = jinja2.contextfunction if MAJOR == 1 else jinja2.pass_context
TEXT = "'day-{{ ds }}'"
FORMS = {r"\b(list|Sequence|Iterable|Collection)\b": f"[{TEXT}, 'b']", r"\b(dict|Mapping)\b": f"{{'key': {TEXT}}}"}
FILE = """import datetime
from airflow import DAG
from {module} import {name}

def work(*args, **kwargs):
    pass

with DAG('example_dag', {schedule}='@daily', start_date=datetime.datetime(2024, 1, 1)) as dag:
    task = {name}(task_id='example_task', {arguments})
"""


def source_of(value):
    if callable(value):
        return "work"
    return re.sub(r" \{\{ Zq_(\w+) \}\}, \$\{a\}/ \\n", r"\1", repr(value))


def forms_for(parameter):
    annotation = str(parameter.annotation)
    forms = [form for pattern, form in FORMS.items() if re.search(pattern, annotation, re.IGNORECASE)]
    return forms + [TEXT] * (not forms or bool(re.search(r"(^|\| )str($| \|)", annotation)))


def outcomes(source, argument, context):
    """By field. An error stands for the whole task. Values that differ from run to run are left out."""
    names = {}
    try:
        exec(source, names)
        task, dag = names["task"], names["dag"]
        dag.resolve_template_files()
        task.render_template_fields(dict(context), dag.get_template_env())
    except Exception as error:
        return {"task_id": failure(error)}
    values = {name: getattr(task, name) for name in fields_of(task)}
    values.setdefault(argument, vars(task).get(argument, ABSENT))
    found = {
        name: {"type": type(value).__name__, "text": str(value) if isinstance(value, str) else repr(value)}
        for name, value in values.items()
        if value is not ABSENT
    }
    return {name: each for name, each in found.items() if not re.search(" at 0x|Mock|stand_ins", each["text"])}


def tasks_of(path, context):
    module, _, name = path.rpartition(".")
    cls = getattr(importlib.import_module(module), name)
    if not issubclass(cls, BaseOperator):
        return
    start = Start(cls)
    least = {argument: source_of(sample.value) for argument, sample in (start.least or {}).items()}
    parameters = {each.name: each for layer in reversed(start.constructor.layers) for each in layer}
    schedule = "schedule_interval" if MAJOR == 1 else "schedule"
    for argument in start.samples:
        for form in forms_for(parameters[argument]):
            arguments = ", ".join(f"{key}={value}" for key, value in {**least, argument: form}.items())
            source = FILE.format(module=module, name=name, schedule=schedule, arguments=arguments)
            first, again = (outcomes(source, argument, context) for _ in range(2))
            stable = {field: outcome for field, outcome in first.items() if outcome == again.get(field)}
            yield {"operator": name, "argument": argument, "dagFile": source, "fields": stable}


@takes_context
def write_tasks(context, paths, file):
    values = dict(context.get_all())
    with open(file, "w", encoding="utf-8") as output:
        for path in paths.split():
            output.writelines(json.dumps(task) + "\n" for task in tasks_of(path, values))
