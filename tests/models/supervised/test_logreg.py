import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from srnc_exp import runtime
from srnc_exp.features.boosted import BoostedFeatures
from srnc_exp.models.supervised.logreg import GRID, LogReg
from srnc_exp.nn.ops.descriptors import stored
from tests.planted import planted_case


@pytest.mark.parametrize("num_classes", [2, 4])
def test_equals_scikit_learn_on_the_boosted_rows(num_classes):
    task = BoostedFeatures()(planted_case(num_classes=num_classes).task)
    rows, model = stored(task.source.descriptors), LogReg(inverse_penalty=10)
    model.fit(task)
    expected = LogisticRegression(C=10).fit(rows[task.train.nodes], task.train.labels)
    found = model.predict(task.target).probabilities
    np.testing.assert_allclose(found, expected.predict_proba(rows), atol=1e-4)


def test_the_penalty_is_chosen_on_validation():
    task = planted_case().task

    def score(model):
        model.fit(task)
        return (model.predict(task.source).labels[task.val.nodes] == task.val.labels).mean()

    with runtime.using(runtime.Runtime()) as run:
        chosen = score(LogReg())
    assert run.notes["inverse_penalty"] in GRID
    assert chosen >= max(score(LogReg(inverse_penalty=c)) for c in (1e-4, 1, 1e4))
