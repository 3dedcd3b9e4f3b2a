"""Lays one version's recorded operators out in files that load on demand."""

import json
import re
from pathlib import Path

FALSY = "''|()|[]|false|none|unset|zero|{}"
# A provider that takes more than this is split by the last parts of its modules' names.
PART_SIZE = 45_000
INHERITED = (
    "fields",
    "extensions",
    "renderers",
    "operatorName",
    "required",
    "refusals",
    "fixed",
    "popped",
    "causes",
    "choices",
)
OVERLAID = ("parameters", "attributes")


def compact(value):
    return json.dumps(value, separators=(",", ":")).replace(FALSY, "falsy")


def read(path):
    return json.loads(path.read_text()) if path.exists() else {}


def write(path, facts):
    def section(value):
        if isinstance(value, dict):
            return "{\n" + ",\n".join(f"{compact(key)}:{compact(value[key])}" for key in sorted(value)) + "\n}"
        return compact(value)

    path.write_text("{\n" + ",\n".join(f"{compact(key)}:{section(facts[key])}" for key in sorted(facts)) + "\n}\n")


def with_stored_arguments_left_out(facts):
    """An argument goes to the attribute of its name unless the file says otherwise."""
    attributes = {**dict.fromkeys(facts.get("parameters", ()), False), **facts.get("attributes", {})}
    return {**facts, "attributes": {name: formula for name, formula in attributes.items() if formula != name}}


def packed(path, classes):
    """What differs from the class's first base."""
    facts = with_stored_arguments_left_out(classes[path])
    base = with_stored_arguments_left_out(classes[facts["bases"][0]] if facts.get("bases") else {})
    result = {key: value for key, value in facts.items() if value and key not in INHERITED + OVERLAID}
    result.update({key: facts.get(key) or None for key in INHERITED if (facts.get(key) or 0) != (base.get(key) or 0)})
    for key in OVERLAID:
        own, inherited = facts.get(key, {}), base.get(key, {})
        changed = {name: value for name, value in own.items() if name not in inherited or inherited[name] != value}
        dropped = [name for name in inherited if name not in own]
        result.update({key: changed} if changed else {})
        result.setdefault("dropped", {}).update({key: dropped} if dropped else {})
    return {key: value for key, value in result.items() if key != "dropped" or value}


def provider_of(module, versions):
    inside = module[len("airflow.providers.") :] + "."
    provider = next((name for name in versions if inside.startswith(name + ".")), None)
    if module.startswith("airflow.providers.") and provider:
        return provider
    return "contrib" if module.startswith("airflow.contrib.") else "core"


def of_absent_providers(table, versions, side):
    """The entries of an earlier recording whose key (side 0) or value (side 1) is in a provider that is not here."""
    paths = {key: (key, value)[side] for key, value in table.items()}
    absent = [key for key, path in paths.items() if ".providers." in path and provider_of(path, versions) == "core"]
    return {key: table[key] for key in absent}


def split(provider, entries):
    """The parts of a provider by the first name that each holds, as lists of (section, key, value)."""
    by_name = {}
    for entry in entries:
        by_name.setdefault(entry[1].split(".")[-2], []).append(entry)
    parts, start = {"": []}, ""
    for name in sorted(by_name):
        is_full = parts[start] and len(compact(parts[start] + by_name[name])) > PART_SIZE
        if is_full and provider != "core":
            start = name
        parts.setdefault(start, []).extend(by_name[name])
    return parts


def write_providers(folder, facts):
    versions, classes = facts["providers"], facts["classes"]
    sections = {name: facts[name] for name in ("aliases", "missingNames")}
    sections["classes"] = {path: packed(path, classes) for path in classes}
    by_provider = {}
    for section, table in sections.items():
        for key, value in table.items():
            by_provider.setdefault(provider_of(key.rpartition(".")[0], versions), []).append((section, key, value))
    core = {key: facts[key] for key in ("baseParameters", "dagParameters")}
    earlier = read(folder / "core.json")
    missing = {
        key: None if text == f"No module named '{key}'" else text for key, text in facts["missingModules"].items()
    }
    core["missingModules"] = {**of_absent_providers(earlier.get("missingModules", {}), versions, 0), **missing}
    core["decorators"] = {**of_absent_providers(earlier.get("decorators", {}), versions, 1), **facts["decorators"]}
    for provider, entries in by_provider.items():
        for stale in [*folder.glob(f"{provider}.json"), *folder.glob(f"{provider}-*.json")]:
            stale.unlink()
        for start, part in split(provider, entries).items():
            content = {"version": versions.get(provider, facts["airflow"])}
            for section, key, value in part:
                is_usual = re.fullmatch(r"cannot import name '\w+'( from '[\w.]+')?", str(value))
                content.setdefault(section, {})[key] = None if is_usual else value
            content.update(core if provider == "core" else {})
            write(folder / f"{provider}{'-' if start else ''}{start}.json", content)


def write_index(folder, path):
    """Lists the public classes of every file in the folder, the providers that were recorded earlier included."""
    providers, modules = {}, {}
    for file in sorted(folder.glob("*.json")):
        content = read(file)
        providers[file.stem.partition("-")[0]] = content["version"]
        for each in content.get("classes", ()):
            module, _, name = each.rpartition(".")
            if not name.startswith("_"):
                modules.setdefault(module, []).append(name)
    write(path, {"providers": providers, "modules": {module: " ".join(names) for module, names in modules.items()}})


def write_version(root, version, facts):
    folder = Path(root, "operators", version)
    folder.mkdir(parents=True, exist_ok=True)
    write_providers(folder, facts)
    write_index(folder, Path(root, "operators", f"index-{version}.json"))
    path = Path(root, "operators", f"replacements-{version}.json")
    kept = of_absent_providers(read(path).get("replacements", {}), facts["providers"], 1)
    write(path, {"replacements": {**kept, **facts["replacements"]}})
