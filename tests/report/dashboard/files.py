"""The files of made-up runs that only the dashboard reads."""

import csv
import json

from srnc_exp.store import records
from srnc_exp.store.predictions import spreadsheet_text

AWKWARD = '<b>&"</script><!--<a href="x">'
TEXTS = ["=1+1", "lost my card", "card, never came", AWKWARD]


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def log(folder, stage="classifier", **series):
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "metrics.jsonl").open("a") as file:
        for step, values in enumerate(zip(*series.values(), strict=True), start=1):
            event = {"stage": stage, "step": step} | dict(zip(series, values, strict=True))
            file.write(json.dumps(event) + "\n")


def start(out, cell, **series):
    """Leave a run's work folder, and return the lock that makes it count as running."""
    folder = records.run_folder(out.path, cell["id"])
    log(records.work_folder(folder) / "code", **series)
    return records.run_lock(folder)


def scored(folder, known, new):
    rows = [("a", score) for score in known] + [("unknown", score) for score in new]
    lines = [(node, "test", label, "a", score) for node, (label, score) in enumerate(rows)]
    header = ("node", "split", "label", "prediction", "unknown_score")
    write_csv(folder / "predictions.csv", [header, *lines])


def open_set_run(out):
    """Group 7 has TEXTS and group 9 has 120 rows. Two more rows are the map's background."""
    typical = [{"id": "007", "text": TEXTS[1]}]
    groups = [
        {"cluster": 9, "size": 120, "keywords": ["voucher"], "typical": []},
        {"cluster": 7, "size": 4, "keywords": [AWKWARD], "typical": typical}
        | {"evidence": 3.5, "nearest_known": "billing", "variant": True},
    ]
    details = {"class_names": [AWKWARD, "unknown"], "hidden_classes": ["cards"], "groups": groups}
    scores = {"micro_f1": 0.8, "auroc": 0.75, "unknown_recall": 0.5, "false_alarm_rate": 0.0}
    folder = out.run(
        out.cell("recommended"),
        details=details,
        metrics={"test": scores},
        warnings=[{"kind": "few", "message": "Only 12 rows are labelled."}],
    )
    scored(folder, known=[0.1, 0.4], new=[0.35, 0.8])
    rows = [(f"v{i}", 9, "unknown", "", 0.9, i % 3, 9, f"voucher {i}") for i in range(120)]
    rows += [(i, 7, "unknown", "", 0.9, i, i, spreadsheet_text(t)) for i, t in enumerate(TEXTS)]
    rows += [(f"k{i}", "", AWKWARD, AWKWARD, 0.1, 9, i, "") for i in range(2)]
    header = ["node", "cluster", "prediction", "label", "unknown_score", "x", "y", "text"]
    write_csv(folder / "review.csv", [header, *rows])
    return folder
