"""What `live` reads of a task instance beyond its run: its inputs as mocks, its label and its notifiers."""

import json
from pathlib import Path


def xcoms(database, ti):
    rows = database.execute(
        """select task_id, key, map_index, cast(value as text) as value from xcom
           where dag_id = ? and run_id = ? and task_id != ? and timestamp < ? order by task_id, key, map_index""",
        (ti["dag_id"], ti["run_id"], ti["task_id"], ti["started"]),
    )
    return [{"taskId": x["task_id"], "key": x["key"], "mapIndex": x["map_index"], "value": x["value"]} for x in rows]


def events(database, version, ti):
    """The events that started the run or, if none did, those that its DAG has made so far."""
    word = "dataset" if version == "2.10" else "asset"
    query = f"select a.uri, e.* from {word}_event e join {word} a on a.id = e.{word}_id where %s order by e.id"
    consumed = f"e.id in (select event_id from dagrun_{word}_event where dag_run_id = ?)"
    rows = database.execute(query % consumed, (ti["id"],)).fetchall() or database.execute(
        query % "e.source_dag_id = ? and e.timestamp < ?", (ti["dag_id"], ti["started"])
    )
    return [
        {"asset": e["uri"], "extra": e["extra"], "sourceDagId": e["source_dag_id"], "sourceTaskId": e["source_task_id"]}
        for e in rows
    ]


def mocks(database, version, ti):
    found = {"xcoms": xcoms(database, ti), "assetEvents": events(database, version, ti)}
    return {name: rows for name, rows in found.items() if rows}


def later_fields(home, ti):
    """What was rendered after the task had run, as scenario fields and a text. Notifiers write to notified.jsonl."""
    if ti["rendered_map_index"] is not None:
        yield {"field": "map_index_template"}, ti["rendered_map_index"]
    log = Path(home, "notified.jsonl")
    for entry in map(json.loads, log.read_text().splitlines() if log.exists() else []):
        if entry["instance"] == [ti["dag_id"], ti["run_id"], ti["task_id"], ti["map_index"]]:
            yield entry["scenario"], entry["text"]
