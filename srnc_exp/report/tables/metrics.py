"""How each metric is named, scaled and ranked in a table."""

DROP = "_drop"  # the suffix of a metric's distance below the row's oracle

BUILT_IN = (
    *("micro_f1", "macro_f1", "macro_recall", "ece", "ogb_acc", "seconds", "peak_memory_mb"),
    *("unknown_recall", "false_alarm_rate", "auroc", "aupr", "fpr95", "aupr_known", "fpr95_known"),
    *("nmi", "purity", "ari", "matched_accuracy", "num_groups", "num_found"),
    *("nll", "brier", "known_accuracy", "false_discovery_rate"),
    *("homophily", "weighted_homophily", "bad_neighbour_ratio"),
)
_LABELS = {
    "micro_f1": "Micro-F1",
    "macro_f1": "Macro-F1",
    "auroc": "AUROC",
    "fpr95": "FPR95",
    "aupr": "AUPR",
    "aupr_known": "AUPR (known)",
    "fpr95_known": "FPR95 (known)",
    "nmi": "NMI",
    "ari": "ARI",
    "num_groups": "New groups",
    "num_found": "Classes found",
    "ece": "ECE",
    "nll": "NLL",
    "brier": "Brier score",
    "peak_memory_mb": "Peak MB",
    "bad_neighbour_ratio": "Bad-neighbour ratio",
}
_COSTS = {"seconds", "peak_memory_mb"}
_LOSSES = {"nll", "brier"}  # which are no shares


def label(metric: str) -> str:
    if metric.endswith(DROP):
        return "Drop"
    if metric.startswith("val_"):
        return f"Val. {label(metric.removeprefix('val_'))}"
    return _LABELS.get(metric, metric.replace("_", " ").capitalize())


def is_cost(metric: str) -> bool:
    """Costs depend on the hardware, so they compare only within one table."""
    return metric in _COSTS


def is_loss(metric: str) -> bool:
    return metric.removeprefix("val_").removesuffix(DROP) in _LOSSES


def in_percent(metric: str) -> bool:
    return not (is_cost(metric) or is_loss(metric)) and direction(metric) != 0


def direction(metric: str) -> int:
    """1 if higher is better, -1 if lower is, and 0 for a quantity that is not a score."""
    metric = metric.removeprefix("val_")
    if metric == "affinity_weight" or metric.startswith("num_"):
        return 0
    lower = metric in {"fpr95", "fpr95_known", "bad_neighbour_ratio", "ece"}
    lower |= metric in {"false_alarm_rate", "false_discovery_rate", *_LOSSES}
    return -1 if lower or is_cost(metric) or metric.endswith((DROP, "_error", "_loss")) else 1


def show(value: float, metric: str, sign: str = "") -> str:
    """Round a value for a table. `sign="+"` marks it as a difference."""
    digits = {"affinity_weight": 2, "peak_memory_mb": 0}.get(metric, 3 if is_loss(metric) else 1)
    return f"{value:{sign}z.{digits}f}".replace("-", "−")


def describe_expected(accuracy: dict[str, float]) -> str:
    """`details.expected_accuracy`, for the terminal and the run's page."""
    mean, low, high = (100 * accuracy[key] for key in ("mean", "low", "high"))
    return (
        f"Expected accuracy on the nodes that neither train nor validate: {mean:.0f}%, "
        f"likely between {low:.0f}% and {high:.0f}%."
    )
