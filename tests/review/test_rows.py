"""Decisions on single rows, and the reasons that a person decides by."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import srnc_exp
from tests.safety.commands import largest_group, new_run, record_of, status, train
from tests.tables import read_rows

TICKETS = pd.read_csv(Path(__file__).parents[2] / "examples/tickets.csv")[["id", "subject", "team"]]
TICKETS.loc[0, "id"] = "=first"
WRONG = TICKETS.index[TICKETS.team == "billing"][:5]
TICKETS.loc[WRONG, "team"] = "shipping"


@pytest.fixture(scope="module")
def parent(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rows")
    TICKETS.to_csv(folder / "t.csv", index=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        return train("t.csv", "dataset.label=team", f"cache_dir={folder / 'cache'}")


@pytest.fixture(autouse=True)
def in_its_folder(parent, monkeypatch):
    monkeypatch.chdir(parent.parents[2])


def by_node(run, name="predictions.csv"):
    return {row["node"]: row for row in read_rows(run / name)}


def test_decisions_are_applied_shown_and_handed_on(parent):
    group = largest_group(parent)
    own = [row for row in read_rows(parent / "review.csv") if row["cluster"] == group]
    out, other, *named = [row["node"] for row in own if row["gets_name"]]
    wrong = TICKETS.id[WRONG].tolist()
    lines = ["My decisions", "Node;Label", f"{out};", f"{other};Gifts", f"{other};gifts"]
    Path("l.csv").write_text("\n".join([*lines, *(f"{node};Billing" for node in wrong)]))
    child = new_run("accept", parent, f"{group}=vouchers", "labels=l.csv")
    rows = by_node(child)
    assert {node for node in rows if rows[node]["split"] == "model-labelled"} == set(named)
    assert (rows[other]["split"], rows[other]["label"], rows[out]["label"]) == (
        "reviewed",
        "Gifts",
        "",
    )
    assert [(rows[n]["label"], rows[n]["split"]) for n in wrong] == [
        ("billing", by_node(parent)[n]["split"]) for n in wrong
    ]
    before, changes = by_node(parent), record_of(child)["details"]["changes"]
    moved = {node for node in rows if rows[node]["prediction"] != before[node]["prediction"]}
    assert changes["moved_rows"] == len(moved) > 30
    assert changes["scores_before"] == record_of(parent)["metrics"]
    assert moved == {
        n for n, row in by_node(child, "reasons.csv").items() if row["prediction_before"]
    }

    Path("l.csv").unlink()
    later = TICKETS.assign(team=TICKETS.team.mask(TICKETS.index == WRONG[0], "accounts"))
    later[::-1].to_csv("later.csv", index=False)
    rows = by_node(train("later.csv", "dataset.label=team", f"previous={child}"))
    assert [rows[node]["label"] for node in [*wrong, other]] == [
        "accounts",
        *["billing"] * 4,
        "Gifts",
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("node,label\nT0002,a\nT9999,a", "row 3, column 'node': 'T9999' is no node"),
        ("node,label\n'=first,a\nT0002,a\n=first,b", "'=first' two labels: 'a' in row 2, and 'b'"),
        ("node,class\nT0002,a", "needs the columns node and label"),
        ("node,label\nT0002,", "has no label"),
    ],
)
def test_a_faulty_file_changes_nothing(parent, capsys, content, message):
    Path("bad.csv").write_text(content)
    runs = set(parent.parent.iterdir())
    assert status("accept", parent, "labels=bad.csv") == 2
    assert message in capsys.readouterr().err
    assert set(parent.parent.iterdir()) == runs


def test_wrong_labels_are_doubted_first(parent):
    doubted = [row for row in read_rows(parent / "reasons.csv") if row["label_seems"]]
    assert len({row["node"] for row in doubted[:5]} & set(TICKETS.id[WRONG])) >= 4
    assert len(doubted) < 10


def test_removing_the_named_words_changes_the_score_more_than_removing_others(parent):
    new = pd.read_csv(Path(__file__).parents[2] / "examples/more_tickets.csv")[600:700]
    new.to_csv("new.csv", index=False)
    assert status("predict", parent, "dataset.nodes=new.csv", "reasons=true", "out=why") == 0
    rows, model = read_rows(Path("why/predictions.csv")), srnc_exp.load(parent)
    classes = [model.predict(new).classes.tolist().index(row["prediction"]) for row in rows]
    generator, falls = np.random.default_rng(0), {}
    for kind in ("named", "others"):
        texts = []
        for text, row in zip(new.subject, rows, strict=True):
            words, named = (
                text.lower().replace(":", "").replace(",", "").split(),
                row["weighed_most"].split(", ")[:2],
            )
            others = generator.permutation([word for word in words if word not in named])[:2]
            texts.append(
                " ".join(w for w in words if w not in (named if kind == "named" else others))
            )
        left = model.predict(texts).probabilities[np.arange(len(rows)), classes]
        falls[kind] = np.mean([float(row["confidence"]) for row in rows] - left)
    assert falls["named"] > max(2 * falls["others"], 0.05)

    teams = dict(zip(TICKETS.id, TICKETS.team, strict=True))
    assert all(teams[row["nearest_1"].lstrip("'")] == row["nearest_1_label"] for row in rows)
    assert all(bool(row["closest_known"]) == (row["prediction"] == "unknown") for row in rows)


def test_a_closed_set_run_names_the_telling_column_and_takes_labels():
    generator = np.random.default_rng(0)
    table = pd.DataFrame(generator.normal(size=(200, 3)), columns=["size", "age", "cost"])
    table["label"] = np.where(np.arange(200) < 150, np.where(table["age"] > 0, "old", "young"), "")
    table.to_csv("n.csv", index=False)
    run = train("n.csv", "shift=none", model="logreg")
    clear = [row for row in read_rows(run / "reasons.csv") if abs(table.age[int(row["node"])]) > 1]
    assert {(row["prediction"], row["weighed_most"].split(", ")[0]) for row in clear} == {
        ("old", "high age"),
        ("young", "low age"),
    }
    Path("n-labels.csv").write_text("node,label\n199.0,old\n")
    assert by_node(new_run("accept", run, "labels=n-labels.csv"))["199"]["split"] == "reviewed"
