import numpy as np

from srnc_exp.models.classifier import Classifier
from srnc_exp.models.srnc.no_cluster import SRNCNoCluster
from srnc_exp.nn.training import train
from tests.planted import planted_case


def first_pseudo_labels(shift):
    task, model = planted_case(shift).task, SRNCNoCluster(epochs=40)
    model.start(task, task.num_outputs)
    train(model.network_, model.loss(task), model.schedule)
    own = Classifier.predict(model, task.target).probabilities
    return task, own, model.teacher(task)(task.target)


def test_closed_set_pseudo_labels_are_the_classifiers_own_predictions():
    task, own, taught = first_pseudo_labels("temporal")
    np.testing.assert_array_equal(taught, np.eye(task.num_known)[own.argmax(axis=1)])


def test_open_set_pseudo_labels_are_unknown_for_the_least_confident():
    task, own, taught = first_pseudo_labels("open_set")
    flagged, confidence = taught[:, task.unknown] == 1, own.max(axis=1)
    assert confidence[flagged].max() < confidence[~flagged].min()
    np.testing.assert_array_equal(taught[~flagged].argmax(axis=1), own[~flagged].argmax(axis=1))
