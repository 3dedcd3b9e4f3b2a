"""Writes the time zone and locale tables that Airflow's date libraries use. It runs in the 3.1 environment."""

import collections
import datetime
import importlib
import json
import sys
import unicodedata
import zoneinfo
from pathlib import Path
from zoneinfo import _zoneinfo

import babel.dates
import pendulum

BABEL_LOCALES = """
    en en_US en_GB en_AU en_CA en_IN de de_DE de_AT de_CH fr fr_FR fr_CA es es_ES es_MX it it_IT pt pt_BR pt_PT
    nl nl_NL pl pl_PL ru ru_RU uk uk_UA cs cs_CZ sv sv_SE da da_DK nb nb_NO fi fi_FI tr tr_TR ja ja_JP ko ko_KR
    zh zh_CN zh_TW id id_ID hi hi_IN he he_IL vi vi_VN th th_TH el el_GR hu hu_HU ro ro_RO
""".split()
REGIONS = ("Africa", "America", "Asia", "Europe")


def write(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = (f"{json.dumps(key)}:{json.dumps(data[key], ensure_ascii=False, separators=(',', ':'))}" for key in data)
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def zone_table(path):
    """A zone's kinds of local time, the changes between them, and the yearly rule that follows the last change."""
    with open(path, "rb") as file:
        zone = _zoneinfo.ZoneInfo.from_file(file)
    kinds = []

    def kind(info):
        entry = [int(info.utcoff.total_seconds()), int(info.dstoff.total_seconds()), info.tzname]
        if entry not in kinds:
            kinds.append(entry)
        return kinds.index(entry)

    def day(rule):
        return [rule.m, rule.w, rule.d, rule.hour * 3600 + rule.minute * 60 + rule.second]

    def follows_rule(index):
        (before, _), (time, info) = changes[index - 1], changes[index]
        if not 0 < time - before < 360 * 86400 or before < 0:
            return False
        year = datetime.datetime.fromtimestamp(time, datetime.UTC).year
        found = [after.get_trans_info_fromutc(time + step, year)[0] for step in (-1, 0)]
        return found == [changes[index - 1][1], info]

    after, table = zone._tz_after, {}
    kind(zone._tti_before or after)
    changes = list(zip(zone._trans_utc, zone._ttinfos))
    if isinstance(after, _zoneinfo._TZStr) and isinstance(after.start, _zoneinfo._CalendarOffset):
        table["rule"] = [kind(after.std), kind(after.dst), day(after.start), day(after.end)]
        # Two changes under the rule stay, so that the rule never has to explain the last listed one.
        while len(changes) > 3 and all(follows_rule(len(changes) - back) for back in (1, 2, 3)):
            changes.pop()
    changes = [change for change in changes if change[0] > -(2**40)]
    times = [time for time, _ in changes]
    table["gaps"] = [time - before for time, before in zip(times, [0, *times])]
    table["changes"] = [kind(info) for _, info in changes]
    return {"kinds": kinds, **table}


def zone_file(name):
    """As `python/time/zone-files.ts` looks for it."""
    if not name.startswith(REGIONS):
        return "other"
    region, place = name.split("/", 1)
    return f"{region}-{max(start for start in 'AGN' if start <= place)}"


def write_zones(source, target):
    regions = collections.defaultdict(dict)
    for name in sorted(zoneinfo.available_timezones() - {"localtime", "Factory", "build/etc/localtime"}):
        if (source / name).exists():
            region, table = (
                regions[zone_file(name)],
                zone_table(source / name),
            )
            region[name] = next((other for other in region if region[other] == table), table)
    for region, zones in regions.items():
        write(target / f"{region}.json", zones)


def pendulum_locale(name):
    data = importlib.import_module(f"pendulum.locales.{name}.locale").locale
    # Plural and ordinal forms repeat every hundred after the first.
    forms = {rule: [data[rule](number) for number in range(200)] for rule in ("plural", "ordinal")}
    return {"translations": data["translations"], "custom": data["custom"], **forms}


def babel_locale(name):
    locale = babel.Locale.parse(name)

    def names(table):
        widths = ("abbreviated", "wide", "narrow")
        return {use: [[table[use][w][key] for key in sorted(table[use][w])] for w in widths] for use in table}

    return {
        "months": names(locale.months),
        "days": names(locale.days),
        "quarters": names(locale.quarters),
        "periods": [babel.dates.format_time(datetime.time(hour), "a", locale=locale) for hour in (1, 13)],
        "firstWeekDay": locale.first_week_day,
        "minWeekDays": locale.min_week_days,
    }


def unicode_facts():
    named = map(chr, [*range(0x20, 0x530), *range(0x2000, 0x2C00), *range(0x1F300, 0x1FB00), 0xFEFF])
    return {
        "names": {unicodedata.name(character): character for character in named if unicodedata.name(character, "")},
        "numericIdeographs": "".join(c for c in map(chr, range(0x110000)) if c.isnumeric() and c.isalpha()),
    }


def main(environments, target):
    write_zones(environments / "3.1/share/zoneinfo", target / "zones/current")
    write_zones(environments / "1.10/lib/python3.6/site-packages/pytzdata/zoneinfo", target / "zones/2020")
    write(target / "zone-names.json", {"names": sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})})
    for folder in sorted((Path(pendulum.__file__).parent / "locales").glob("[a-z]*/")):
        write(target / f"pendulum/{folder.name}.json", pendulum_locale(folder.name))
    write(target / "unicode.json", unicode_facts())
    write(target / "babel.json", {name: babel_locale(name) for name in BABEL_LOCALES})


main(Path(sys.argv[1]), Path(sys.argv[2]))
