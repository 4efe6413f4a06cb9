"""What the loaders take: by running them, and from the tables in their source."""

import json
import re
import subprocess
from pathlib import Path

# The least work for which each format is loaded and compiled.
COMMANDS = {
    "chart": ["step"],
    "puzzle": ["solve", "--max-states", "10"],
    "waves": ["waves", "--rounds", "1"],
    "scene": ["run", "--seconds", "0", "--threads", "1"],
}
BAD_INPUT = 2
WORD = r'"(\w+)"'


class Loaders:
    def __init__(self, wits: Path, folder: Path) -> None:
        """`folder` holds the files that documents name, and is written to."""
        self.wits = wits
        self.folder = folder

    def fault_of_file(self, form: str, path: Path) -> str | None:
        """The loader's message, if it refuses the file."""
        done = subprocess.run(
            [str(self.wits), *COMMANDS[form], str(path)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode not in (0, BAD_INPUT, 3):
            raise RuntimeError(f"wits ended with {done.returncode}: {done.stderr}")
        return done.stderr.strip() if done.returncode == BAD_INPUT else None

    def fault(self, form: str, document: object) -> str | None:
        path = self.folder / "tried.yaml"
        path.write_text(json.dumps(document), encoding="utf-8")
        return self.fault_of_file(form, path)


def sources(root: Path, mention: str) -> list[str]:
    """The library's files that mention something, with macros of words expanded."""
    texts = []
    for path in sorted(root.glob("src/**/*.c")):
        text = path.read_text(encoding="utf-8")
        if mention in text:
            for name, words in re.findall(r'#define (\w+) (".*)', text):
                text = re.sub(rf"\b{name}\b", words, text)
            texts.append(text)
    return texts


def key_tables(root: Path) -> set[frozenset[str]]:
    """Each list of keys that a loader checks a map against."""
    table = r"(?:char\* const \w*keys|chart_field \w+)\[\] = \{(.*?)\};"
    return {
        frozenset(re.findall(WORD, body))
        for text in sources(root, "wits_value_map(")
        for body in re.findall(table, text, re.DOTALL)
    }


def keys_looked_up(root: Path) -> set[str]:
    """Keys that are read by name, some of them among the user's own."""
    look_up = rf"(?:wits_value_find\([^,()]+|strcmp\([\w>.-]+key), {WORD}\)"
    texts = sources(root, "wits_value_map(")
    return {key for text in texts for key in re.findall(look_up, text)}


def finding_names(root: Path) -> set[str]:
    table = r"wits_finding_names\[\] = \{(.*?)\};"
    (text,) = sources(root, "wits_finding_names[] =")
    return set(re.findall(WORD, re.findall(table, text, re.DOTALL)[0]))
