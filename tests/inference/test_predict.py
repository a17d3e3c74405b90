import json
from dataclasses import replace

import numpy as np
import pytest

import srnc_exp
from srnc_exp.commands.main import main
from srnc_exp.models.classifier import Classifier
from srnc_exp.store.storage import read_tree, write_tree
from tests.planted import planted_dataset
from tests.tables import exported, read_rows, write_rows

NAMES = ["=1+1", "<b>b</b>", "\\emph{c}", "${d}"]


def train(folder, *overrides):
    out, cache = f"out='{folder / 'out'}'", f"cache_dir='{folder / 'cache'}'"
    assert main([*overrides, "model.epochs=20", "logger=none", "threads=1", out, cache]) == 0
    (run,) = (folder / "out" / "runs").iterdir()
    return run


def predict(run, out, *overrides):
    assert main(["predict", str(run), *overrides, f"out='{out}'", "threads=1"]) == 0
    return read_rows(out / "predictions.csv")


@pytest.fixture(scope="module")
def linked(tmp_path_factory):
    """A GCN's run on the planted graph, the overrides that name its files, and their folder."""
    folder = tmp_path_factory.mktemp("linked")
    files = exported(replace(planted_dataset(), class_names=NAMES, time=None), folder)
    return train(folder, *files, "model=gcn", "shift=none"), files, folder


def test_the_training_files_give_the_run_again(linked, tmp_path):
    run, files, _ = linked
    expected = read_rows(run / "predictions.csv")
    assert {row["prediction"] for row in expected} == {"'=1+1", *NAMES[1:]}
    for overrides in (files, files[1:2], []):
        assert predict(run, tmp_path, *overrides) == expected


def test_a_new_row_can_link_to_saved_ones(linked, tmp_path):
    header = ["id", *(f"word{n}" for n in reversed(range(32)))]
    nodes = write_rows(tmp_path / "new.csv", [header, ["=new", *[0] * 32]])
    for label in (1, 2):
        links = [("source", "target"), *(("=new", label + 4 * n) for n in range(5))]
        edges = write_rows(tmp_path / "links.csv", links)
        (row,) = predict(linked[0], tmp_path, f"dataset.nodes={nodes}", f"dataset.edges={edges}")
        assert (row["node"], row["split"], row["prediction"]) == ("'=new", "", NAMES[label])


def test_one_new_row_gets_the_saved_words_scaling_and_graph(tmp_path, capsys):
    header = ("id", "team", "cost", "note")
    rows = [
        (n, "ab"[n % 2], 1000 + 9 * (n % 2) + n % 3, f"{('red', 'blue')[n % 2]} thing {n}")
        for n in range(40)
    ]
    table = write_rows(tmp_path / "items.csv", [header, *rows])
    roles = ["dataset=csv", f"dataset.nodes={table}", "dataset.label=team", "dataset.text=note"]
    run = train(tmp_path, *roles, "model=glam", "shift=none", "dataset.val_share=0")
    before = {path: path.read_bytes() for path in run.iterdir()}

    # The id is a saved row's, of the other class, but the content is not.
    new = write_rows(tmp_path / "new.csv", [("Note", "ID", "cost"), ("blue unseen", 0, "")])
    assert main(["predict", str(run), f"dataset.nodes={new}"]) == 0
    (folder,) = (run / "predicted").iterdir()
    mean = ["dataset.missing=mean", f"out={tmp_path / 'by_mean'}"]
    assert main(["predict", str(run), f"dataset.nodes={new}", *mean]) == 0
    assert [row["prediction"] for row in read_rows(folder / "predictions.csv")] == ["b"]
    assert json.loads((folder / "summary.json").read_text())["class_names"] == ["a", "b"]
    assert {path: path.read_bytes() for path in before} == before
    assert srnc_exp.load(run).predict(table).labels.tolist() == [row[1] for row in rows]

    assert main(["edges", str(run), str(tmp_path / "learned.csv")]) == 0
    learned = read_rows(tmp_path / "learned.csv")
    assert np.mean([int(edge["source"]) % 2 == int(edge["target"]) % 2 for edge in learned]) > 0.9
    assert len({edge["weight"] for edge in learned}) > 1


def test_the_edge_list_reads_back_as_the_graph(linked, tmp_path):
    run, files, _ = linked
    path = tmp_path / "edges.csv"
    assert main(["edges", str(run), str(path)]) == 0
    assert main(["edges", str(run), str(path)]) == 2
    again = srnc_exp.run([*files, f"dataset.edges={path}", "model=gcn", "model.epochs=1"])
    assert (again.trained.dataset.adjacency != planted_dataset().adjacency).nnz == 0


def test_a_packaged_dataset(tmp_path, capsys):
    run = train(tmp_path, "dataset=digits", "model=ths", "graph=knn", "backbone.hidden=16")
    assert predict(run, tmp_path / "again", "dataset=digits") == read_rows(run / "predictions.csv")
    narrow = write_rows(tmp_path / "narrow.csv", [("x", "y"), (1, 2)])
    assert main(["predict", str(run), "dataset=csv", f"dataset.nodes={narrow}"]) == 2
    assert "takes 64 feature columns" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["{run}", "out={run}"], "is a run's folder"),
        (["{run}", "model.epochs=3"], "cannot change"),
        (["{run}", "dataset.nodes={data}/edges.csv"], "no column 'word0'"),
        (["{run}", "{run}"], "one run's folder"),
        (["{data}"], "holds no saved model"),
        (["{data}/absent"], "no folder"),
        ([], "Name a run's folder"),
    ],
)
def test_refusals(linked, capsys, words, message):
    assert main(["predict", *(word.format(run=linked[0], data=linked[2]) for word in words)]) == 2
    assert message in capsys.readouterr().err


def test_a_model_that_is_not_inductive_refuses_new_rows(linked, capsys, monkeypatch):
    monkeypatch.setattr(Classifier, "inductive", False)
    assert main(["predict", str(linked[0]), linked[1][1]]) == 2
    assert "only the rows that it was trained with" in capsys.readouterr().err


def test_a_saved_model_calls_nothing_but_steps(linked, tmp_path):
    marker = tmp_path / "made"
    call = {"_target_": "os.mkdir", "_args_": [str(marker)]}
    tree = read_tree(linked[0] / "model.safetensors")
    model = tree["settings"]["model"]
    for settings, message in (
        (call, "os.mkdir"),
        (model | {"epochs": [call]}, "os.mkdir"),
        (model | {"backbone": {"_target_": "pathlib.Path"}}, "no Fitted class"),
        (tree["settings"]["graph"], "no Model class"),
        (model | {"epochs": "${oc.env:HOME}"}, "interpolation"),
    ):
        changed = tree | {"settings": tree["settings"] | {"model": settings}}
        write_tree(tmp_path / "model.safetensors", changed)
        with pytest.raises(srnc_exp.UsageError, match=message):
            srnc_exp.load(tmp_path)
    assert not marker.exists()


def test_other_formats_and_damage_are_told(tmp_path):
    write_tree(tmp_path / "model.safetensors", {"format": 3})
    with pytest.raises(srnc_exp.UsageError, match="has format 3"):
        srnc_exp.load(tmp_path)
    (tmp_path / "model.safetensors").write_bytes(b"half a file")
    with pytest.raises(srnc_exp.UsageError, match="damaged"):
        srnc_exp.load(tmp_path)


def test_a_model_that_cannot_be_saved_costs_no_run(linked, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(Classifier, "state", lambda self: {"values": object()})
    run = train(tmp_path, *linked[1], "model=gcn", "shift=none")
    record = json.loads((run / "result.json").read_text())
    assert (record["status"], record["warnings"][-1]["kind"]) == ("finished", "model_not_saved")
    assert "The model was not saved" in capsys.readouterr().out
