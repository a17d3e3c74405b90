"""No shift: the dataset's own split."""

from srnc_exp.shifts.base import Scenario, Shift, transductive
from srnc_exp.task import Dataset


class NoShift(Shift):
    def apply(self, dataset: Dataset) -> Scenario:
        return Scenario(dataset, [transductive("none", dataset, dataset.split)])
