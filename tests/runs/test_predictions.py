import csv

import numpy as np

from srnc_exp.store.predictions import write_predictions
from srnc_exp.task import NodePredictions
from tests.tables import read_rows


def test_ids_stay_as_typed_and_no_cell_is_a_formula(tmp_path):
    ids = ["007", "-12", 'a,"b"\né', "=1+1", "@me", "-1+A1"]
    nodes = NodePredictions(
        ids=np.array(ids, dtype=object),
        split=np.array(["train", "val", "test", "", "", ""], dtype=object),
        labels=np.array([0, 1, 0, -1, -1, -1]),
        predictions=np.array([0, 1, 1, 0, 0, -1]),
        probabilities=np.tile([0.75, 0.25], (6, 1)),
        class_names=("+cmd", "unknown"),
        clusters=np.array([2, 0, 0, 1, 1, -1]),
    )
    write_predictions(tmp_path / "predictions.csv", nodes)
    with (tmp_path / "predictions.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["node", "split", "label", "prediction", "confidence", "cluster"]
    assert [row[0] for row in rows] == [*ids[:3], "'=1+1", "'@me", "'-1+A1"]
    assert rows[0][1:] == ["train", "'+cmd", "'+cmd", "0.750000", "2"]
    assert rows[-1][1:] == [""] * 5


def test_unknown_scores_keep_every_digit(tmp_path):
    scores = np.array([1, np.nextafter(np.float32(1), 0), 1e-30, np.nan], np.float32)
    blank = np.full(4, -1)
    nodes = NodePredictions(
        np.arange(4), np.full(4, ""), blank, blank, np.ones((4, 1)), ("a",), unknown_score=scores
    )
    write_predictions(tmp_path / "predictions.csv", nodes)
    cells = [row["unknown_score"] for row in read_rows(tmp_path / "predictions.csv")]
    assert [*map(np.float32, cells[:3]), cells[3]] == [*scores[:3], ""]
