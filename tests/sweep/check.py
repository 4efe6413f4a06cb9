"""Follows docs/balancing.md in an empty folder, and reads the CSV as a user would."""

import csv
import io
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/balancing.md").read_text(encoding="utf-8")

Row = dict[str, str]


def blocks(language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)


def output_of(*words: str) -> str:
    # Bytes, so that a carriage return stays one.
    done = subprocess.run(
        words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=True
    )
    return done.stdout.decode()


def rows_of(text: str) -> list[Row]:
    return list(csv.DictReader(io.StringIO(text, newline=""), strict=True))


def expect(found: object, wanted: object, what: str) -> None:
    if found != wanted:
        sys.exit(f"sweep: for {what}, expected\n{wanted}\nbut wits gives\n{found}")


def single_run(cooldown: str, seed: str) -> Row:
    """The row that a run's own JSON calls for."""
    line = f"wits run content/lair.yaml --seconds 60 --threads 1 --json --seed {seed}"
    text = output_of(*line.split(), "--set", f"boss.slam_cooldown={cooldown}")
    run = json.loads(text, parse_int=str, parse_float=str)
    row = {key: run[key] or "" for key in ("seed", "ticks", "hash", "failed", "error")}
    for measure in ("set", "alive", "health"):
        row |= {f"{measure}.{name}": value for name, value in run[measure].items()}
    for measure in ("entries", "seconds"):
        for kind, states in run[measure].items():
            row |= {f"{measure}.{kind}.{name}": value for name, value in states.items()}
    return row | {"scene": "lair"}


def check_table() -> None:
    command, printed = blocks("console")[0].removeprefix("$ ").split("\n", 1)
    # A hash may change with any version, so the page's are only for show.
    hashes = re.compile(r"[0-9a-f]{16}")
    found = hashes.sub("", output_of("sh", "-c", command))
    expect(found, hashes.sub("", printed), "the page's table")


def check_sweeps() -> None:
    here, spread = blocks("sh")
    sweep = Path("sweep.csv")
    output_of("sh", "-ec", here)
    rows = rows_of(sweep.read_text(encoding="utf-8"))
    runs = [(row["set.boss.slam_cooldown"], row["seed"]) for row in rows]
    wanted = [
        (str(value), str(seed)) for value in (2, 4, 8, 16) for seed in range(1, 11)
    ]
    expect(runs, wanted, "the list of runs")
    for run, row in zip(runs, rows, strict=True):
        expect(row, single_run(*run), f"the row for {run}")
    means = output_of(sys.executable, "-c", blocks("python")[0])
    expect(means, blocks("text")[0], "the page's means")

    # ":" is this machine, which parallel uses with no ssh.
    Path("machines.txt").write_text(":\n", encoding="utf-8")
    output_of("sh", "-ec", spread)
    expect(rows_of(sweep.read_text(encoding="utf-8")), rows * 2, "the sweep of a pack")


def check_text_stays_text() -> None:
    kind, state = '=a,"b";\nc', "@鎖\r, d"
    chart = {
        "chart": "odd",
        "params": {"n": 1, "m": 1, "l": [1]},
        "states": {state: {}},
    }
    Path("odd.yaml").write_text(json.dumps(chart), encoding="utf-8")
    for title, cell in {
        'a "b",\nc': 'a "b",\nc',
        "=SUM(A1)": "'=SUM(A1)",
        " @a": "' @a",
        "+a": "'+a",
        "\ta": "'\ta",
        "'a": "''a",
    }.items():
        scene = {
            "scene": title,
            "level": {"rows": ["..."]},
            "kinds": {kind: {"chart": "odd.yaml"}},
            "agents": [{"kind": kind, "at": [1.5, 0.5]}],
        }
        Path("scene.yaml").write_text(json.dumps(scene), encoding="utf-8")
        line = "wits run scene.yaml --csv --set n=-3 --set m=-1+2 --set l=[1,2]"
        (row,) = rows_of(output_of(*line.split()))
        keys = ["scene", "set.n", "set.m", "set.l", f"entries.{kind}.{state}"]
        wanted = [cell, "-3", "'-1+2", "[1,2]", "1"]
        expect([row.get(key) for key in keys], wanted, "the text")


def main() -> None:
    wits = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("content").symlink_to(ROOT / "content")
        Path("wits").symlink_to(wits)
        os.environ["PATH"] = f"{folder}:{os.environ['PATH']}"
        os.environ["HOME"] = folder  # Keeps parallel from the user's own settings.
        check_table()
        check_sweeps()
        check_text_stays_text()
    print("sweep: its rows are those of single runs")


if __name__ == "__main__":
    main()
