"""Jobs that a worker can import without torch."""

import os
import signal
from dataclasses import dataclass
from pathlib import Path

from srnc_exp.runs.job import Outcome


@dataclass
class Errand:
    name: str
    flag: Path | None = None

    def __call__(self):
        if self.name == "raise":
            raise ValueError("no")
        if self.name == "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        if self.name == "gpu":
            return Outcome(self.name, "finished", value=os.environ["CUDA_VISIBLE_DEVICES"])
        if self.name == "touch":
            self.flag.touch()
        if self.name == "wait" and not self.flag.exists():
            return None
        return Outcome(self.name, "finished", value=os.getpid())

    def died(self, cause):
        return Outcome(self.name, "failed", cause)
