"""Jobs that a worker can import without torch."""

import os
import signal
import sys
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

from srnc_exp.runs.job import Outcome


def _sticky_error(index):
    raise RuntimeError("CUDA error: device-side assert triggered")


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
        if self.name == "lose gpu":
            answers = dict.fromkeys(["is_initialized", "device_count"], lambda: 1)
            sys.modules["torch.cuda"] = SimpleNamespace(
                **answers, max_memory_reserved=lambda _: 1, synchronize=_sticky_error
            )
        if self.name == "touch":
            self.flag.touch()
        if self.name == "wait" and not self.flag.exists():
            return None
        return Outcome(self.name, "finished", value=os.getpid())

    def died(self, cause):
        return Outcome(self.name, "failed", cause)
