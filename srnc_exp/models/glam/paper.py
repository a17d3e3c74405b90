"""GLAM with the ranges that its paper searches."""

from typing import ClassVar

from srnc_exp.models.glam.model import GLAM
from srnc_exp.models.search_space import Choice, SearchSpace, Uniform

# The paper's 1e-5 to 1e4 weigh against sums over about 100 labels, and our losses are means.
_PENALTIES = Uniform(1e-7, 1e2, log=True)


class PaperGLAM(GLAM):
    """The space of Appendix A.2, each reading of the crop and degrees, and every kNN-GCN."""

    search_space: ClassVar[SearchSpace] = GLAM.search_space | {
        "model.weight_decay": _PENALTIES,
        "model.affinity_weight_decay": _PENALTIES,
        "model.crop": Choice(("incoming", "outgoing", "none")),
        "model.average_knn": Choice((True, False)),
        "model.degrees": Choice(("sent", "received")),
        "model.patience": Choice((25,)),  # listed so that a search can start from another
    }
