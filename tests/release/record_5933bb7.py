"""Writes `stored_5933bb7/`. Run it with that commit first on PYTHONPATH."""

import csv
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

STORED = Path(__file__).parent / "stored_5933bb7"
QUIET = ["out=out", "logger=none", "threads=1"]
FIND = ["model=recommended", "model.width=16", "model.num_new_classes=1", "dataset=csv"]
# One table for each way in which that release recognised a row.
TABLES = ("texts", "numbers", "ids", "notes")
EXPERIMENT = ["--config-dir", "my_conf", "experiment=mine"]
WORDS = {
    "kitchen": "plate kettle knife oven pan spoon",
    "garden": "lawn compost spade rose hedge seed",
    "office": "desk stapler printer folder chair lamp",
    "": "saddle pedal chain spoke helmet brake",
}
FILES = {
    "my_conf/experiment/mine.yaml": """\
title: Mine
overrides: [shift=none, dataset.nodes=numbers.csv, graph=knn, model.epochs=10]
seeds: 2
rows:
  - {method: GCN, overrides: [model=gcn]}
columns:
  - {dataset: csv}
""",
}


def rows_of(table, count, first):
    draw = random.Random(f"{table}{first}")
    for number in range(first, first + count):
        topic = list(WORDS)[number % 4]
        row = {"id": f"r{number}"} if table in ("texts", "ids") else {}
        if table == "texts":
            row["text"] = " ".join(draw.choices(WORDS[topic].split(), k=8))
            row["shop"] = draw.choice(["north", "south"])
        else:
            row |= {c: round(draw.gauss(9 * (c == topic), 1), 2) for c in WORDS if c}
        if table == "notes":
            row["notes"] = draw.choice(["", "", "", "checked by night", "looks quite odd"])
        yield row | {"label": topic if draw.random() < 0.5 else ""}


def write_table(name, rows):
    with Path(name).open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def command(*words):
    """The runs that the command adds."""
    before = set(Path("out/runs").glob("*"))
    subprocess.run([sys.executable, "-m", "srnc_exp", *map(str, words)], check=True)
    return sorted(set(Path("out/runs").glob("*")) - before)


def main():
    import yaml

    shutil.rmtree(STORED, ignore_errors=True)
    (STORED / "tables/scores").mkdir(parents=True)
    os.chdir(STORED)
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True)
        Path(name).write_text(text)
    runs = {}
    for table in TABLES:
        write_table(f"{table}.csv", list(rows_of(table, 160, 0)))
        write_table(f"new_{table}.csv", list(rows_of(table, 12, 160)))
        notes = ["dataset.describe=notes"] * (table == "notes")
        (first,) = command(*FIND, f"dataset.nodes={table}.csv", *notes, *QUIET)
        group = next(csv.DictReader((first / "groups.csv").open()))["group"]
        (second,) = command("accept", first, f"{group}=bikes")
        runs[table] = {"first": str(first), "group": int(group), "accepted": str(second)}
        command("predict", first, f"dataset.nodes=new_{table}.csv", f"out=predicted/{table}")
    for table in TABLES[:2]:
        command("export", runs[table]["first"], f"exported/{table}")
        new = f"dataset.nodes=new_{table}.csv"
        command("predict", f"exported/{table}", new, f"out=predicted/exported_{table}")
    command("tune", *EXPERIMENT, "trials=2", *QUIET)
    command("-m", *EXPERIMENT, *QUIET)
    command("report", "out", "--docs", "tables", "--config-dir", "my_conf")
    command("report", "out", "--docs", "pages", "--no-rows")
    command("bundle", "out", "bundle.zip")
    Path("runs.yaml").write_text(yaml.safe_dump(runs))

    for folder in ("locks", "work"):
        shutil.rmtree(Path("out", folder))
    # The dashboard holds megabytes of Plotly, and its start is enough to know it by.
    page = Path("out/report/index.html")
    page.write_text(page.read_text().partition("<style")[0])
    Path("out/report/.pages.json").write_text("{}")
    for path in [*Path("out").rglob("*.json"), *Path("out").rglob("*.yaml")]:
        path.write_text(path.read_text().replace(f"{Path.cwd()}/", ""))


if __name__ == "__main__":
    main()
