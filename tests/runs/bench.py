"""Runs `srnc-exp` on the tiny model, in this process or as a command, and reads what it leaves."""

import signal
import subprocess
import sys
import time
from pathlib import Path

from srnc_exp.commands import main as cli
from srnc_exp.store import records

CONF = Path(__file__).parent / "conf"
ROOT = Path(__file__).parents[2]
TINY = ["dataset=blobs", "model=tiny", "shift=none"]


class Bench:
    def __init__(self, folder):
        self.out, self.signals = folder / "out", folder / "signals"
        self.signals.mkdir(parents=True)
        self.started = []

    def arguments(self, *words):
        lead = words[:1] if words[:1] in (("tune",), ("fetch",)) else ()
        tiny = [] if any(word.startswith("experiment=") for word in words) else TINY
        shared = [f"--config-dir={CONF}", f"out={self.out}", "logger=none", "threads=1"]
        return [*lead, *shared, *tiny, *words[len(lead) :]]

    def run(self, *words):
        return cli.main(self.arguments(*words))

    def start(self, *words):
        process = subprocess.Popen(
            [sys.executable, "-m", "srnc_exp", *self.arguments(*words)],
            cwd=ROOT,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            # A shell's background job ignores Ctrl-C, and would pass that on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.started.append(process)
        return process

    def order(self, seed, action):
        (self.signals / f"seed-{seed}").write_text(action)

    def release(self, seed):
        (self.signals / f"seed-{seed}").unlink()

    def wait_for(self, seed):
        """The id of the process that, as ordered, waits in the middle of this seed's run."""
        marker = self.signals / f"waiting-{seed}"
        pid = int(until(lambda: marker.exists() and marker.read_text()))
        marker.unlink()
        return pid

    def episodes(self):
        """(seed, episode) for each episode that was trained."""
        ledger = self.signals / "ledger"
        lines = ledger.read_text().splitlines() if ledger.exists() else []
        return sorted(tuple(map(int, line.split())) for line in lines)

    def records(self):
        return sorted(records.read_runs(self.out).records, key=lambda record: record["seed"])

    def statuses(self):
        return [record["status"] for record in self.records()]

    def folder(self, seed=0):
        (record,) = [record for record in self.records() if record["seed"] == seed]
        return records.run_folder(self.out, record["id"])

    def figures(self):
        return {record["id"]: record["metrics"] for record in self.records()}

    def close(self):
        for process in self.started:
            process.kill()
            process.wait()
            process.stdout.close()


def each_once(seeds):
    return [(seed, episode) for seed in seeds for episode in (1, 2)]


def until(condition):
    deadline = time.monotonic() + 180
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return value
