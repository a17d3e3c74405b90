"""A tuning study, from its Optuna journal."""

from pathlib import Path
from typing import Any

from srnc_exp.report.figures import axis_label
from srnc_exp.report.tables import metrics
from srnc_exp.store.portable import Portable


def read_study(journal: Path) -> dict[str, Any]:
    """The trials that have a score or an error, and the settings that are drawn on a log scale."""
    from optuna.storages.journal import JournalFileBackend, JournalStorage
    from optuna.study import StudyDirection

    storage = JournalStorage(JournalFileBackend(str(journal)))
    if not (studies := storage.get_all_studies()):  # it is being created
        return {"trials": []}
    metric = studies[0].user_attrs.get("metric", "micro_f1")
    trials = storage.get_all_trials(studies[0]._study_id, deepcopy=False)
    trials = [trial for trial in trials if trial.value is not None or "error" in trial.user_attrs]
    domains = {key: domain for trial in trials for key, domain in trial.distributions.items()}
    scale, portable = 100 if metrics.in_percent(metric) else 1, Portable({})
    return {
        "metric": metric,
        "label": f"Validation {axis_label(metric)}",
        "sign": -1 if studies[0].direction == StudyDirection.MINIMIZE else 1,
        "trials": [
            {
                "number": number,
                "score": None if trial.value is None else scale * trial.value,
                "values": portable(trial.user_attrs.get("values", {})),
                "error": portable.text(trial.user_attrs.get("error", "")),
            }
            for number, trial in enumerate(trials, start=1)
        ],
        "logarithmic": [key for key, domain in domains.items() if getattr(domain, "log", False)],
    }
