import json
import shutil
from pathlib import Path

import pytest

import srnc_exp
from srnc_exp.commands.main import main
from tests.tables import read_rows, write_rows

EXAMPLES = Path(__file__).parents[2] / "examples"


def command(out, *words):
    """The folder of the one run that the command adds."""
    before = set(out.glob("runs/*"))
    assert main(list(map(str, words))) == 0
    (run,) = set(out.glob("runs/*")) - before
    return run


def train(out, table, *overrides):
    roles = ["dataset=csv", f"dataset.nodes={table}", "dataset.label=team", "dataset.text=subject"]
    quiet = ["logger=none", "threads=1", f"out={out}"]
    return command(out, "model=recommended", *roles, *quiet, *overrides)


def group_of(run, word):
    return next(row["group"] for row in read_rows(run / "groups.csv") if word in row["keywords"])


def record_of(run):
    return json.loads((run / "result.json").read_text())


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("loop")
    shutil.copy(EXAMPLES / "tickets.csv", folder)
    return train(folder / "out", folder / "tickets.csv")


def test_a_run_leaves_its_groups_and_the_rows_to_label(first):
    rows = {row["node"]: row for row in read_rows(first / "predictions.csv")}
    groups, review = read_rows(first / "groups.csv"), read_rows(first / "review.csv")
    for group in groups:
        members = [row for row in review if row["cluster"] == group["group"]]
        assert len(members) == int(group["size"])
        assert group["typical_rows"].startswith(members[0]["text"])
        assert {rows[row["node"]]["prediction"] for row in members} == {"unknown"}
    assert all(row["x"] and row["y"] for row in review)
    wanted = read_rows(first / "to_label.csv")
    assert len(wanted) == 100
    assert {rows[row["node"]]["label"] for row in wanted} == {""}
    assert {group_of(first, "voucher"), group_of(first, "data")} <= {
        row["cluster"] for row in wanted[:10]
    }


def test_an_accepted_group_becomes_a_class_whose_labels_are_never_scored(first, tmp_path):
    out, table, name = first.parents[1], first.parents[2] / "tickets.csv", "=gift '${cards}', etc"
    before, vouchers = table.read_bytes(), group_of(first, "voucher")
    second = command(out, "accept", first, f"{vouchers}={name}")
    assert table.read_bytes() == before
    old, new = (read_rows(run / "predictions.csv") for run in (first, second))
    members = [after for row, after in zip(old, new, strict=True) if row["cluster"] == vouchers]
    marked = [row for row in new if row["split"] == "model-labelled"]
    assert marked == [row for row in members if row["label"] == f"'{name}"]
    assert 0.35 < len(marked) / len(members) < 0.45  # the known classes' rate is 0.26
    assert sum(row["prediction"] == f"'{name}" for row in members) > 0.8 * len(members)
    for split in ("train", "val", "test"):
        assert [row["split"] == split for row in old] == [row["split"] == split for row in new]
    details = record_of(second)["details"]
    assert (details["parent"], details["accepted"]) == (first.name, {vouchers: name})
    assert sum(details["confusion"]["test"][details["class_names"].index(name)]) == 0

    # The other group keeps its number: here, in the saved model, and in a longer, shuffled table.
    privacy = group_of(first, "data")
    assert group_of(second, "data") == privacy
    found = srnc_exp.load(second).predict(EXAMPLES / "new_tickets.csv")
    assert [str(group["cluster"]) for group in found.groups] == [privacy]
    rows = [*read_rows(table), *(r | {"team": ""} for r in read_rows(EXAMPLES / "new_tickets.csv"))]
    longer = write_rows(tmp_path / "longer.csv", [rows[0], *(row.values() for row in rows[::-1])])
    third = train(out, longer, f"previous={second}")
    assert group_of(third, "data") == privacy
    again = [
        row for row in read_rows(third / "predictions.csv") if row["split"] == "model-labelled"
    ]
    assert {row["node"] for row in again} == {row["node"] for row in marked}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("names", "classes"), [(("other", "other"), ["other"]), (("Billing", "apps"), [])]
)
def test_groups_merge_or_fold_into_known_classes(first, names, classes):
    numbers = [group_of(first, word) for word in ("voucher", "data")]
    words = [f"{number}={name}" for number, name in zip(numbers, names, strict=True)]
    run = command(first.parents[1], "accept", first, *words)
    found = record_of(run)["details"]["class_names"]
    assert found == ["accounts", "apps", "billing", "shipping", *classes, "unknown"]
    old, new = (read_rows(folder / "predictions.csv") for folder in (first, run))
    for number, name in zip(numbers, names, strict=True):
        given = [b["prediction"] for a, b in zip(old, new, strict=True) if a["cluster"] == number]
        # Of a merged group, 68 to 97% get the name, depending on which rows the draw labels.
        assert given.count(name.lower()) > 0.6 * len(given)


@pytest.mark.slow
def test_a_run_with_predictions_alone_can_be_continued(first, tmp_path):
    bare = tmp_path / "runs" / first.name
    shutil.copytree(first, bare, ignore=shutil.ignore_patterns("*.safetensors"))
    run = command(tmp_path, "accept", bare, f"{group_of(first, 'voucher')}=vouchers")
    assert record_of(run)["details"]["model_labelled"] > 20
    assert group_of(run, "data") == group_of(first, "data")


def test_refusals(first, capsys):
    named = f"{group_of(first, 'voucher')}=vouchers"
    periods = ["shift.train_end=2024-05", "shift.val_end=2024-07", "shift.test_ends=2024-12"]
    for words, message in (
        ([first], "Name a run's folder and its groups"),
        ([first, "vouchers"], "neither GROUP=NAME nor a setting"),
        ([first, "99=vouchers"], "has no group 99. Its groups are"),
        ([first, "4=NAME"], "in place of NAME"),
        ([first.parent, named], "not the whole folder of one run"),
        ([first, named, "shift=temporal", "dataset.time=opened", *periods], "would score"),
    ):
        assert main(["accept", *map(str, words)]) == 2
        assert message in capsys.readouterr().err
