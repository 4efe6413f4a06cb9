"""A schema of ours, and which of its rules apply where in a file."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jsonschema import Draft7Validator
from jsonschema.exceptions import best_match

Rule = dict[str, Any]
Place = tuple[str | int, ...]  # The keys and indices that lead to a value.


class Schema:
    def __init__(self, path: Path) -> None:
        self.root: Rule = json.loads(path.read_text(encoding="utf-8"))
        Draft7Validator.check_schema(self.root)

    def fault(self, document: object, rule: Rule | None = None) -> str | None:
        """Why the schema, or one rule of it, refuses a document."""
        whole = {"definitions": self.root["definitions"], **(rule or self.root)}
        error = best_match(Draft7Validator(whole).iter_errors(document))
        return f"{list(error.absolute_path)}: {error.message}" if error else None

    def rules(self, rule: Rule | None = None) -> Iterator[Rule]:
        """Every rule that can apply to a value."""
        rule = rule or self.root
        yield rule
        for inner in (
            *rule.get("properties", {}).values(),
            *rule.get("definitions", {}).values(),
            *rule.get("anyOf", []),
            rule.get("items"),
            rule.get("additionalProperties"),
        ):
            if inner:
                yield from self.rules(inner)

    def uses(
        self, value: object, rule: Rule | None = None, place: Place = ()
    ) -> Iterator[tuple[Rule, Place, object]]:
        """Each rule that applies in a valid document, with where and to what."""
        rule = rule or self.root
        yield rule, place, value
        if "$ref" in rule:
            name = rule["$ref"].removeprefix("#/definitions/")
            yield from self.uses(value, self.root["definitions"][name], place)
        for branch in rule.get("anyOf", []):
            if not self.fault(value, branch):
                yield from self.uses(value, branch, place)
        if isinstance(value, dict):
            other = rule.get("additionalProperties")
            for key, item in value.items():
                if inner := rule.get("properties", {}).get(key, other):
                    yield from self.uses(item, inner, (*place, key))
        elif isinstance(value, list) and "items" in rule:
            for index, item in enumerate(value):
                yield from self.uses(item, rule["items"], (*place, index))


def is_closed(rule: Rule) -> bool:
    """Whether it is a map with fixed keys, rather than the user's own names."""
    return rule.get("additionalProperties") is False
