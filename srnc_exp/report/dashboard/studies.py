"""A tuning study, from its Optuna journal."""

from pathlib import Path
from typing import Any


def read_study(journal: Path) -> dict[str, Any]:
    """The trials that have a score or an error, and the settings that are drawn on a log scale."""
    from optuna.storages.journal import JournalFileBackend, JournalStorage

    storage = JournalStorage(JournalFileBackend(str(journal)))
    trials = [
        trial
        for study in storage.get_all_studies()
        for trial in storage.get_all_trials(study._study_id, deepcopy=False)
        if trial.value is not None or "error" in trial.user_attrs
    ]
    domains = {key: domain for trial in trials for key, domain in trial.distributions.items()}
    return {
        "trials": [
            {
                "number": number,
                "score": None if trial.value is None else 100 * trial.value,
                "values": trial.user_attrs.get("values", {}),
                "error": trial.user_attrs.get("error", ""),
            }
            for number, trial in enumerate(trials, start=1)
        ],
        "logarithmic": [key for key, domain in domains.items() if getattr(domain, "log", False)],
    }
