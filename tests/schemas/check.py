"""Holds the schemas against the loaders. Each check yields what is wrong."""

import copy
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from loaders import COMMANDS, Loaders, finding_names, key_tables, keys_looked_up
from ruamel.yaml import YAML
from schema import Place, Rule, Schema, is_closed

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SCHEMAS = {form: Schema(ROOT / f"schemas/{form}.schema.json") for form in COMMANDS}
NONSENSE = "zzz"


def parse(text: str) -> Any:
    # The pure reader is YAML 1.2, in which the key `on` is text, as it is to Wits.
    return YAML(typ="safe", pure=True).load(text)


def read(path: Path) -> Any:
    return parse(path.read_text(encoding="utf-8"))


def form_of(document: object) -> str:
    """Which schema it is for, or "" if it is not a whole file."""
    keys = document if isinstance(document, dict) else {}
    return next((form for form in SCHEMAS if form in keys), "")


def changed(document: Any, place: Place, value: object) -> Any:
    result = holder = copy.deepcopy(document)
    for step in place[:-1]:
        holder = holder[step]
    holder[place[-1]] = value
    return result


def check_shipped_files() -> Iterator[str]:
    files = [*ROOT.glob("content/**/*.yaml"), *ROOT.glob("examples/**/*.yaml")]
    documents = [(path, read(path)) for path in files]
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
        text = page.read_text(encoding="utf-8")
        blocks = re.findall(r"^```yaml\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
        documents += [(page, each) for each in map(parse, blocks) if form_of(each)]
    for path, document in documents:
        form = form_of(document)
        if fault := SCHEMAS[form].fault(document) if form else "no schema is for it":
            yield f"{path}: {fault}"
    print(f"schemas: {len(files)} files, {len(documents) - len(files)} docs' examples")


def check_choice_of_schema() -> Iterator[str]:
    """wits.schema.json hands a file to the schema that its keys call for."""
    choices = Schema(ROOT / "schemas/wits.schema.json").root["allOf"]
    for form in SCHEMAS:
        choice = {"if": {"required": [form]}, "then": {"$ref": f"{form}.schema.json"}}
        if choice not in choices:
            yield f"wits.schema.json does not lead to {form}.schema.json"


def check_descriptions() -> Iterator[str]:
    for form, schema in SCHEMAS.items():
        for rule in schema.rules():
            for key, inner in rule.get("properties", {}).items():
                if not re.fullmatch(r".{1,100}", inner.get("description", "")):
                    yield f"{form}: '{key}' needs a description of one line"


def check_loaders_keys() -> Iterator[str]:
    rules = [rule for schema in SCHEMAS.values() for rule in schema.rules()]
    ours = {frozenset(rule["properties"]) for rule in rules if is_closed(rule)}
    theirs = key_tables(ROOT)
    for keys in theirs - ours:
        nearest = min(ours, key=lambda other: len(other ^ keys))
        yield f"a loader and its schema differ in {sorted(keys ^ nearest)}"
    for keys in ours - theirs:
        yield f"no loader has a table of just {sorted(keys)}"
    known = {key for rule in rules for key in rule.get("properties", {})}
    for key in keys_looked_up(ROOT) - known:
        yield f"a loader reads '{key}', which is in no schema"
    findings = SCHEMAS["chart"].root["definitions"]["finding"]["enum"]
    for name in finding_names(ROOT) ^ set(findings):
        yield f"the loader and the schema differ in the finding '{name}'"


def check_refused(
    loaders: Loaders, document: object, wanted: str, what: str
) -> Iterator[str]:
    form = form_of(document)
    if not SCHEMAS[form].fault(document):
        yield f"{form}: the schema takes {what}"
    said = loaders.fault(form, document)
    if not said or wanted not in said:
        yield f'{form}: for {what}, the loader should say "{wanted}", not: {said}'


def check_edges(
    loaders: Loaders, document: object, rule: Rule, place: Place
) -> Iterator[str]:
    """Steps just outside a rule, in a file that is otherwise right."""
    if is_closed(rule):
        wrong = changed(document, (*place, NONSENSE), 1)
        yield from check_refused(loaders, wrong, "unknown key", f"any key in {place}")
    if "enum" in rule:
        wrong = changed(document, place, NONSENSE)
        yield from check_refused(loaders, wrong, NONSENSE, f"any word at {place}")
        offered = re.findall(r"'(\w+)'", loaders.fault(form_of(wrong), wrong) or "")
        for word in set(offered) - {NONSENSE, *place, *rule["enum"]}:
            yield f"the loader offers '{word}' at {place}, and the schema does not"
    if "minimum" in rule:
        style = "d" if rule["type"] == "integer" else "g"
        wanted = f"from {rule['minimum']:{style}} to {rule['maximum']:{style}} for"
        wrong = changed(document, place, rule["minimum"] - 1)
        yield from check_refused(loaders, wrong, wanted, f"too little at {place}")


def check_right_files(loaders: Loaders) -> Iterator[str]:
    """Both take the files of right/, which between them use all of each schema."""
    used: dict[int, list[object]] = {}  # The values that each rule has met.
    for path in sorted(HERE.glob("right/*.yaml")):
        document = read(path)
        form = form_of(document)
        if fault := SCHEMAS[form].fault(document) or loaders.fault_of_file(form, path):
            yield f"{path}: {fault}"
            continue
        for rule, place, value in SCHEMAS[form].uses(document):
            if value is not None and id(rule) not in used:
                yield from check_edges(loaders, document, rule, place)
            if value is not None:
                used.setdefault(id(rule), []).append(value)
    for form, schema in SCHEMAS.items():
        for rule in schema.rules():
            keys = rule.get("properties", {})
            unused = [key for key in keys if id(keys[key]) not in used]
            unused += [
                v for v in rule.get("enum", []) if v not in used.get(id(rule), [])
            ]
            if unused:
                yield f"{form}: no sound file of tests/schemas/right uses {unused}"


def check_wrong_files(loaders: Loaders) -> Iterator[str]:
    for wanted, document in read(HERE / "wrong.yaml").items():
        yield from check_refused(loaders, document, wanted, str(document))


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(HERE / "right", folder, dirs_exist_ok=True)
        loaders = Loaders(Path(sys.argv[1]).resolve(), Path(folder))
        faults = [
            *check_shipped_files(),
            *check_choice_of_schema(),
            *check_descriptions(),
            *check_loaders_keys(),
            *check_right_files(loaders),
            *check_wrong_files(loaders),
        ]
    print(*faults or ["schemas: they agree with the loaders"], sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
