import json

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.semi_supervised import LabelSpreading, SelfTrainingClassifier
from sklearn.svm import SVC, LinearSVC

from srnc_exp import runtime
from srnc_exp.commands.main import main
from srnc_exp.errors import UsageError
from srnc_exp.models.estimator import Estimator
from srnc_exp.store.storage import read_tree, write_tree
from tests.planted import accuracy_on, planted_case
from tests.tables import read_rows

PLAIN = [GaussianNB(), LinearSVC(), SVC(), LinearDiscriminantAnalysis("lsqr", "auto")]
PICKLED = [RandomForestClassifier(30), make_pipeline(StandardScaler(), LogisticRegression())]


def fitted(estimator, shift="open_set", **options):
    model, case = Estimator(estimator=estimator), planted_case(shift, **options)
    model.fit(case.task)
    return model, case, model.predict(case.task.target)


@pytest.mark.parametrize("estimator", PLAIN + PICKLED, ids=str)
def test_any_classifier_finds_the_hidden_class_in_sparse_features(estimator):
    _, case, prediction = fitted(estimator)
    assert accuracy_on(case, prediction) > 0.6 and (prediction.labels == case.task.unknown).any()
    np.testing.assert_allclose(prediction.probabilities.sum(axis=1), 1, atol=1e-5)


def test_two_classes_with_one_margin():
    _, case, prediction = fitted(LinearSVC(), "none", num_classes=2)
    assert accuracy_on(case, prediction) > 0.9


@pytest.mark.parametrize("estimator", PLAIN, ids=str)
def test_one_of_plain_arrays_is_saved(estimator, tmp_path):
    model, case, expected = fitted(estimator, sparse=False)
    write_tree(tmp_path / "model", model.state())
    (loaded := Estimator(estimator=estimator)).restore(read_tree(tmp_path / "model"))
    found = loaded.predict(case.task.target)
    np.testing.assert_allclose(found.probabilities, expected.probabilities, atol=1e-6)


@pytest.mark.parametrize("estimator", PICKLED, ids=str)
def test_any_other_says_why_it_is_not(estimator):
    with pytest.raises(UsageError, match="only a pickle"):
        fitted(estimator)[0].state()


def test_the_runs_seed_seeds_a_forest():
    def scores(seed):
        with runtime.using(runtime.Runtime(seed=seed)):
            return fitted(RandomForestClassifier(5), "none")[2].probabilities.tolist()

    assert scores(0) == scores(0) != scores(1)


def test_refuses_a_regressor_and_a_bad_setting():
    with pytest.raises(UsageError, match="must be a scikit-learn classifier"):
        Estimator(estimator=LinearRegression())
    with pytest.raises(UsageError, match="'C' parameter"):
        fitted(LinearSVC(C=-1))


def test_a_forests_run_is_kept_and_its_auroc_can_be_recomputed(tmp_path):
    forest = "model.estimator._target_=sklearn.ensemble.RandomForestClassifier"
    assert main(["model=sklearn", forest, f"out={tmp_path}", "logger=none", "threads=1"]) == 0
    (run,) = tmp_path.glob("runs/*/")
    record = json.loads((run / "result.json").read_text())
    assert any("only a pickle" in warning["message"] for warning in record["warnings"])
    assert not (run / "model.safetensors").exists()
    rows = [row for row in read_rows(run / "predictions.csv") if row["split"] == "test"]
    pairs = [row["label"] == "unknown" for row in rows], [float(r["unknown_score"]) for r in rows]
    metrics = record["metrics"]["test"]
    assert metrics["auroc"] == pytest.approx(roc_auc_score(*pairs), rel=1e-12)
    assert metrics["aupr"] == pytest.approx(average_precision_score(*pairs), rel=1e-12)


@pytest.mark.parametrize("num_classes", [3, 4])
def test_margins_between_pairs_of_classes_are_not_taken_for_classes(num_classes):
    pairs = make_pipeline(SVC(decision_function_shape="ovo"))
    model, case, prediction = fitted(pairs, "none", num_classes=num_classes, sparse=False)
    assert (prediction.labels == model.fitted.predict(case.task.target.features)).mean() > 0.97


@pytest.mark.parametrize(
    "estimator",
    [LabelSpreading("knn"), make_pipeline(SelfTrainingClassifier(LogisticRegression()))],
    ids=["spreading", "self-training"],
)
def test_a_semi_supervised_classifier_sees_the_rows_without_their_labels(estimator):
    model, case, prediction = fitted(estimator, "none")
    last = model.fitted[-1] if hasattr(model.fitted, "steps") else model.fitted
    assert len(last.transduction_) == len(case.task.source) > len(case.task.train)
    assert accuracy_on(case, prediction) > 0.6
