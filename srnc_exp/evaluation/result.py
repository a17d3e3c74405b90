"""What a run returns."""

from dataclasses import dataclass, field
from html import escape
from typing import Any

from srnc_exp.evaluation.metrics import as_printed
from srnc_exp.models.base import Model
from srnc_exp.review.lineage import Lineage
from srnc_exp.store.fitted import TaskStep
from srnc_exp.task import Dataset, Graph, NodePredictions


@dataclass(frozen=True, eq=False)
class Trained:
    """The fitted steps of the last test period, and the data that they last saw."""

    features: TaskStep
    graph: TaskStep
    model: Model
    dataset: Dataset  # as loaded; `target.rows` are its row numbers
    target: Graph  # as the model saw it


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    metrics: dict[str, dict[str, float]]  # by "val" and each test set's name; fractions of 1
    seconds: dict[str, float]  # load, features, graph, fit, predict
    nodes: NodePredictions
    # JSON values: class_names, sizes and confusion (by split; rows are true classes), caveat,
    # oracle, hidden_classes, and whatever the steps passed to `runtime.note`.
    details: dict[str, Any]
    arrays: dict[str, Any]  # whatever the steps passed to `runtime.keep`
    trained: Trained
    warnings: list[dict[str, str]] = field(default_factory=list)  # each has a kind and a message
    lineage: Lineage = field(default_factory=Lineage)  # what it took over from `previous`

    def __repr__(self) -> str:
        scores = {name: round(own["micro_f1"], 4) for name, own in self.metrics.items()}
        return f"Result(micro_f1={scores}, warnings={[each['kind'] for each in self.warnings]})"

    def _repr_html_(self) -> str:
        def row(tag: str, cells: list[str]) -> str:
            return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

        sets = self.metrics.values()
        names = dict.fromkeys(name for own in sets for name in own)
        rows = [row("td", [n, *(as_printed(own.get(n), n) for own in sets)]) for n in names]
        header = row("th", ["% (but nll, brier)", *self.metrics])
        notes = [f"<p>Warning: {escape(each['message'])}</p>" for each in self.warnings]
        return (
            f"<table><thead>{header}</thead><tbody>{''.join(rows)}</tbody></table>{''.join(notes)}"
        )
