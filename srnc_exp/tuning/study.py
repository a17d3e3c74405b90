"""A search's trials, in an Optuna journal that any number of workers share."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import optuna
from filelock import FileLock
from optuna.storages.journal import JournalFileBackend, JournalStorage
from optuna.study import StudyDirection
from optuna.trial import FrozenTrial, TrialState

from srnc_exp.errors import require
from srnc_exp.models.search_space import Choice, Domain, Integer, SearchSpace
from srnc_exp.store.records import is_held

FORMAT = 1
_KILLS_ALLOWED = 3  # a point that is cut off this often probably kills its process itself


@cache
def open_study(journal: Path, metric: str = "micro_f1", sign: int = 1) -> "Study":
    """One per process, so that a trial reads only the journal's new lines."""
    return Study(journal, metric, sign)


class Study:
    """A trial's attributes: `values` (all its settings, by key), and `error` if it failed."""

    def __init__(self, journal: Path, metric: str = "micro_f1", sign: int = 1) -> None:
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        self._journal = journal
        # Unlike Optuna's own lock file, this one does not outlive a killed holder.
        lock: Any = FileLock(journal.with_suffix(".lock"))
        self.lock = lock
        with self.lock:
            self._drop_torn_line()
            storage = JournalStorage(JournalFileBackend(str(journal), lock))
            direction = StudyDirection.MAXIMIZE if sign > 0 else StudyDirection.MINIMIZE
            self._study = optuna.create_study(
                storage=storage, study_name="tune", direction=direction, load_if_exists=True
            )
            if not self._study.user_attrs and not self._study.get_trials(False):
                self._study.set_user_attr("metric", metric)
                self._study.set_user_attr("format", FORMAT)
        found = self._study.user_attrs.get("format", 1)
        require(found == FORMAT, f"{journal} has format {found}, and this version reads {FORMAT}.")

    def settled(self) -> list[FrozenTrial]:
        """The trials that count towards the budget: those with a score or an error."""
        with self.lock:
            trials = self._study.get_trials(False, (TrialState.COMPLETE, TrialState.FAIL))
        return [t for t in trials if t.value is not None or "error" in t.user_attrs]

    def best_score(self) -> float:
        """With no score yet, the worst that there can be."""
        sign = 1 if self._study.direction == StudyDirection.MAXIMIZE else -1
        scores = (sign * trial.value for trial in self.settled() if trial.value is not None)
        return sign * max(scores, default=-math.inf)

    def num_running(self) -> int:
        """Trials with a live owner. Those of dead owners go back in the queue."""
        with self.lock:
            running = 0
            for trial in self._study.get_trials(False, (TrialState.RUNNING,)):
                if is_held(self._trial_lock(trial.number)):
                    running += 1
                else:
                    self._requeue(trial)
            return running

    @contextmanager
    def trial(self, space: SearchSpace, start: dict[str, Any], budget: int) -> Iterator[Any]:
        """Own a new trial; or get None, if the budget is spent or in other workers' hands."""
        with self.lock:
            self._drop_torn_line()
            if self.num_running() + len(self.settled()) >= budget:
                trial = None
            else:
                trial = self._ask(space, start)
                owner = self._trial_lock(trial.number)
                owner.acquire()
        try:
            yield trial
        finally:
            if trial is not None:
                owner.release()
                Path(owner.lock_file).unlink(missing_ok=True)

    def tell(self, trial: optuna.Trial, score: float | None, error: str | None = None) -> None:
        with self.lock:
            self._drop_torn_line()
            if score is None:
                trial.set_user_attr("error", error)
            self._study.tell(trial, score, TrialState.FAIL if score is None else None)

    def put_back(self, trial: optuna.Trial) -> None:
        """The trial failed through no fault of its settings: it is tried again, and not counted."""
        with self.lock:
            self._drop_torn_line()
            self._study.enqueue_trial(trial.user_attrs["values"], trial.user_attrs)
            self._study.tell(trial, state=TrialState.FAIL)

    def found_gpu_full(self, trial: optuna.Trial, error: str) -> None:
        """Its settings may be too large, or another program may be using the GPU.

        So it is tried once more. It then counts as failed if the trial before it had a score, which
        shows that the GPU was free. Otherwise it is passed over, and costs none of the budget.
        """
        with self.lock:
            self._drop_torn_line()
            if "found_gpu_full" not in trial.user_attrs:
                trial.set_user_attr("found_gpu_full", True)
                self.put_back(trial)
            elif self._has_just_scored(trial.user_attrs["values"]):
                self.tell(trial, None, error)
            else:
                trial.set_user_attr("passed_over", True)
                self._study.tell(trial, state=TrialState.FAIL)

    def _has_just_scored(self, own: dict[str, Any] | None = None) -> bool:
        """Whether the last trial to end had a score, apart from tries of the `own` settings."""
        ended = self._study.get_trials(False, (TrialState.COMPLETE, TrialState.FAIL))
        others = [t for t in ended if t.value is not None or t.user_attrs.get("values") != own]
        return bool(others) and others[-1].value is not None

    def _ask(self, space: SearchSpace, start: dict[str, Any]) -> optuna.Trial:
        trials = self._study.get_trials(False)
        tries = [trial for trial in trials if trial.user_attrs.get("values") == start]
        if not tries or ("passed_over" in tries[-1].user_attrs and self._has_just_scored()):
            self._study.enqueue_trial(start, {"values": start})
        # Seeded by the trial's number, so that a search that was resumed draws the same points.
        passed_over = sum("passed_over" in trial.user_attrs for trial in trials)
        self._study.sampler = optuna.samplers.TPESampler(
            seed=len(self.settled()) + self.num_running() + passed_over,
            multivariate=True,
            constant_liar=True,
        )
        trial = self._study.ask()
        fixed = trial.user_attrs.get("values")
        for key, domain in space.items():
            # A starting value outside its range is tried as it is, and hidden from the sampler.
            if fixed is None or (key in fixed and _contains(domain, fixed[key])):
                _suggest(trial, key, domain)
        if fixed is None:
            trial.set_user_attr("values", trial.params)
        return trial

    def _requeue(self, dead: FrozenTrial) -> None:
        kills = dead.user_attrs.get("kills", 0) + 1
        if kills == _KILLS_ALLOWED:
            trial = optuna.Trial(self._study, dead._trial_id)
            trial.set_user_attr("error", f"Its process was killed {kills} times.")
        elif "values" in dead.user_attrs:
            self._study.enqueue_trial(dead.user_attrs["values"], dead.user_attrs | {"kills": kills})
        self._study.tell(dead.number, state=TrialState.FAIL)

    def _trial_lock(self, number: int) -> FileLock:
        return FileLock(self._journal.with_suffix(f".{number}.lock"))

    def _drop_torn_line(self) -> None:
        """A writer that was killed in mid-line would otherwise spoil the next line too."""
        with self._journal.open("ab+") as file:
            file.seek(max(0, file.tell() - 1))
            if file.read() not in (b"", b"\n"):
                file.truncate(self._journal.read_bytes().rfind(b"\n") + 1)


def _contains(domain: Domain, value: Any) -> bool:
    if isinstance(domain, Choice):
        return value in domain.options
    if isinstance(domain, Integer):
        return type(value) is int and value in range(domain.low, domain.high + 1, domain.step)
    return isinstance(value, int | float) and domain.low <= value <= domain.high


def _suggest(trial: optuna.Trial, key: str, domain: Domain) -> None:
    if isinstance(domain, Choice):
        trial.suggest_categorical(key, domain.options)
    elif isinstance(domain, Integer):
        trial.suggest_int(key, domain.low, domain.high, step=domain.step, log=domain.log)
    else:
        trial.suggest_float(key, domain.low, domain.high, log=domain.log)
