"""Data in memory, drift, and exported models."""

import json
import random
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import srnc_exp
from srnc_exp.commands.main import main
from srnc_exp.inference.drift import drift_of
from srnc_exp.numerics.neighbours import squared_distances
from tests.tables import read_rows

MAKER = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "make_tickets.py"))
TEAMS = ["accounts", "apps", "billing", "shipping"]
QUICK = ["model=recommended", "threads=1", "dataset.test_share=0"]


def tickets(topics, count, seed):
    rng = random.Random(seed)
    drawn = rng.choices(topics, k=count)
    rows = [
        MAKER["ticket"](1000 * seed + n, topic, n % 3 == 0, rng) for n, topic in enumerate(drawn)
    ]
    return pd.DataFrame(rows, columns=MAKER["COLUMNS"]), np.array(drawn)


@pytest.fixture(scope="module")
def texts():
    """A model of texts alone. Vouchers are among them, with no label; privacy is not."""
    frame = tickets([*TEAMS, "vouchers"], 500, seed=1)[0]
    labels = [team or None for team in frame["team"]]
    return srnc_exp.fit(frame["subject"].tolist(), labels, overrides=QUICK)


@pytest.fixture(scope="module")
def small(texts, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    texts.export(folder)
    return folder


def test_the_exported_model_is_as_accurate_and_scores_each_row_alone(texts, small):
    frame, topics = tickets([*TEAMS, "vouchers"], 200, seed=2)
    new, truth = frame["subject"].tolist(), np.where(topics == "vouchers", "unknown", topics)
    model = srnc_exp.load(small)
    full, found = texts.predict(new), model.predict(new)
    assert (found.labels == truth).mean() >= (full.labels == truth).mean() - 0.01 > 0.9
    assert found.groups[0]["cluster"] == full.groups[0]["cluster"]
    np.testing.assert_array_equal(texts.export().predict(new).probabilities, found.probabilities)
    alone = np.vstack([model.predict([text]).probabilities for text in new[:20]])
    np.testing.assert_allclose(alone, found.probabilities[:20], atol=1e-5)


def test_a_text_with_no_known_word_gets_no_class(texts, small):
    for model in (texts, srnc_exp.load(small)):
        found = model.predict(["", "zzxq qqzx", "my parcel never arrived"])
        assert found.labels.tolist() == ["unknown", "unknown", "shipping"]
        assert found.clusters[:2].tolist() == [-1, -1]
        assert "In 2 of 3 rows" in found.warnings[0]["message"]
        assert model.predict([None]).labels.tolist() == ["unknown"]


@pytest.mark.slow
def test_one_row_needs_neither_torch_nor_scikit_learn(texts, small, tmp_path):
    texts.save(tmp_path)
    script = f"""
import sys, srnc_exp
for folder in {[str(small), str(tmp_path)]}:
    assert srnc_exp.load(folder).predict(["refund was declined"]).labels[0] == "billing"
    assert not {{"torch", "sklearn"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.slow
def test_the_predict_command_does_without_pandas_and_can_still_import_it(texts, tmp_path):
    texts.save(tmp_path)
    (tmp_path / "new.csv").write_text("text\nrefund was declined\n")
    script = f"""
import sys
from srnc_exp.commands.main import main
assert main({["predict", str(tmp_path), f"dataset.nodes={tmp_path / 'new.csv'}"]}) == 0
assert "pandas" not in sys.modules
import pandas
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_limit_on_false_alarms_can_change_after_training(texts, small, tmp_path, capsys):
    texts.save(tmp_path)
    shares = []
    for limit in (0.02, 0.4):
        assert main(["predict", str(tmp_path), f"model.false_alarms={limit}"]) == 0
        rows = read_rows(tmp_path / "predicted/saved-rows/predictions.csv")
        shares.append(np.mean([row["prediction"] == "unknown" for row in rows]))
    assert shares[1] > shares[0] + 0.1
    for folder, limit, message in ((tmp_path, 2, "below 1"), (small, 0.1, "cannot change")):
        assert main(["predict", str(folder), f"model.false_alarms={limit}"]) == 2
        assert message in capsys.readouterr().err


@pytest.mark.slow
def test_a_frame_is_exported_without_its_rows(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    frame = tickets(TEAMS, 150, seed=3)[0].drop(columns="opened")
    model = srnc_exp.fit(frame, overrides=[*QUICK, "dataset.label=team", "dataset.text=subject"])
    model.save("full")
    assert main(["export", "full", "small"]) == 0
    (file,) = Path("small").iterdir()
    content = file.read_bytes()
    assert not any(cell.encode() in content for cell in [*frame["id"], *frame["subject"]])
    small = srnc_exp.load("small")._saved
    student, seen = small.student, small.features.transform(model._saved.rows.graph)
    points = student.points(seen.features)
    assert squared_distances(student.prototypes, points).min() > 1e-3

    new, topics = tickets(TEAMS, 30, seed=4)
    new.to_csv("new.csv", index=False)
    assert main(["predict", "small", "dataset.nodes=new.csv"]) == 0
    (written,) = Path("outputs/predicted").glob("*/predictions.csv")
    labels = [row["prediction"] for row in read_rows(written)]
    assert labels == srnc_exp.load("small").predict(new.iloc[:, ::-1]).labels.tolist()
    assert (labels == topics).mean() > 0.85
    with pytest.raises(srnc_exp.UsageError, match="learned from replies, channel"):
        srnc_exp.load("small").predict(["my parcel never arrived"])
    for words, message in (
        (["export", "full", "full"], "holds other files"),
        (["predict", "small"], "holds no rows"),
    ):
        assert main(words) == 2
        assert message in capsys.readouterr().err
    file.write_bytes(content[:1000])
    with pytest.raises(srnc_exp.UsageError, match="damaged"):
        srnc_exp.load("small")


def test_a_model_with_edges_is_not_exported():
    ring = np.array([np.arange(20), np.roll(np.arange(20), 1)])
    settings = ["model=gcn", "shift=none", "model.epochs=2"]
    model = srnc_exp.fit(np.eye(20), list("ab") * 10, ring, overrides=settings)
    with pytest.raises(srnc_exp.UsageError, match="needs edges"):
        model.export()


def test_the_columns_of_a_numeric_frame_are_found_by_name():
    frame = pd.DataFrame({"age": [0.0, 1] * 20, "size": [1.0, 0] * 20})
    model = srnc_exp.fit(frame, [3, 5] * 20, overrides=["model=logreg", "shift=none"])
    for data in (frame, frame[["size", "age"]], frame.to_numpy(), pd.DataFrame(frame.to_numpy())):
        assert model.predict(data[:2]).labels.tolist() == [3, 5]


def test_a_calm_batch_prints_no_group_and_a_new_topic_is_found(texts, tmp_path, capsys):
    texts.save(tmp_path)
    calm = tickets([*TEAMS, "vouchers"], 200, seed=5)[0]
    strange = tickets(["privacy"], 20, seed=6)[0]

    def predict(frame):
        frame.rename(columns={"subject": "text"}).to_csv(tmp_path / "new.csv", index=False)
        words = [f"dataset.nodes={tmp_path / 'new.csv'}", f"out={tmp_path / 'out'}"]
        assert main(["predict", str(tmp_path), *words]) == 0
        return json.loads((tmp_path / "out/summary.json").read_text())["drift"]

    assert not predict(calm)["drifted"]
    printed = capsys.readouterr().out
    assert "Drift: none found" in printed
    assert "group" not in printed.partition("Predictions:")[0]
    (group,) = predict(pd.concat([calm[:180], strange]))["new_groups"]
    assert len(set(group["ids"]) & set(strange["id"])) > 0.8 * max(20, group["size"])
    assert "new since training" in capsys.readouterr().out
    assert texts.predict(calm["subject"][:5]).drift is None


def test_shares_raise_few_false_alarms_and_name_what_moved():
    rng, names, shares = np.random.default_rng(0), (*"abcd", "unknown"), [0.4, 0.3, 0.2, 0.05, 0.05]

    def verdict(now):
        usual = rng.multinomial(1000, shares).tolist()
        return drift_of(rng.choice(5, 500, p=now), usual, names, open_set=True)

    assert sum(verdict(shares)["drifted"] for _ in range(300)) <= 6
    assert verdict([0.35, 0.27, 0.18, 0.05, 0.15])["flagged"]["moved"]
    moved = [entry["moved"] for entry in verdict([0.4, 0.3, 0.05, 0.2, 0.05])["classes"]]
    assert moved == [False, False, True, True]
