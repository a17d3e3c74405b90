"""No shift and no validation set, to show what the validation labels are worth to a model."""

from dataclasses import dataclass

import numpy as np

from srnc_exp.shifts.base import Scenario, Shift, transductive
from srnc_exp.task import Dataset, Split


@dataclass
class NoValidation(Shift):
    train_on_them: bool = False

    def apply(self, dataset: Dataset) -> Scenario:
        train, val, test = vars(dataset.split).values()
        split = Split(np.union1d(train, val) if self.train_on_them else train, val[:0], test)
        return Scenario(dataset, [transductive("none", dataset, split)])
