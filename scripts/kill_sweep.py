"""Kill a sweep at random moments, and check that it loses and repeats no finished run.

    python -m scripts.kill_sweep [--kills 100] [--fork]

Each time, SIGKILL goes to the launcher, to its workers or to both, and the sweep is started again.
It is given more seeds before it can run out. At the end its runs must equal an undisturbed sweep's.
"""

import argparse
import multiprocessing
import os
import random
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import psutil

from srnc_exp.commands.main import main as srnc_exp
from srnc_exp.store import records
from srnc_exp.store.fingerprint import module_hashes

# The tests' model trains in no time, so that many kills come while files are written and moved.
SWEEP = f"--config-dir={Path(__file__).parents[1] / 'tests/runs/conf'}", "-m", "model=tiny"
SETTINGS = "dataset=blobs shift=none logger=none device=cpu launcher=parallel launcher.workers=2"
SPARE_SEEDS = 10


class Sweep:
    def __init__(self, out: Path, seeds: int, fork: bool) -> None:
        self.out = out
        words = [*SWEEP, *SETTINGS.split(), "threads=1", f"seed=range({seeds})", f"out={out}"]
        log = out.with_suffix(".log").open("w")
        self._pid = os.fork()
        if self._pid == 0:
            try:
                os.setsid()
                os.dup2(log.fileno(), 1)
                os.dup2(log.fileno(), 2)
                if not fork:
                    os.execv(sys.executable, [sys.executable, "-m", "srnc_exp", *words])
                context = multiprocessing.get_context("fork")
                multiprocessing.get_context = lambda _: context  # type: ignore[assignment]
                os._exit(srnc_exp(words))
            finally:
                traceback.print_exc()
                os._exit(1)
        log.close()

    def wait_for_episodes(self, count: int) -> None:
        """The model notes each of its two episodes in a ledger."""
        ledger = self.out.with_name("ledger")
        ledger.write_text("")
        while ledger.read_text().count("\n") < count:
            check(psutil.Process(self._pid).status() != "zombie", self._log())
            time.sleep(0.005)

    def wait(self) -> None:
        check(os.waitpid(self._pid, 0)[1] == 0, self._log())

    def kill(self, whom: str, then: float) -> None:
        workers = psutil.Process(self._pid).children()
        if whom == "workers":  # the launcher has `then` seconds to replace them
            for worker in workers:
                with suppress(psutil.NoSuchProcess):
                    worker.kill()
            time.sleep(then)
        (os.kill if whom == "launcher" else os.killpg)(self._pid, signal.SIGKILL)
        check(os.WIFSIGNALED(os.waitpid(self._pid, 0)[1]), "The sweep ended before the kill.")

    def _log(self) -> str:
        return f"The sweep failed:\n{self.out.with_suffix('.log').read_text()}"


def finished(out: Path) -> dict[str, str]:
    """When each finished run ended."""
    found = records.read_runs(out)
    check(not found.corrupt, f"Corrupt: {found.corrupt}")
    return {r["id"]: r["finished"] for r in found.records if r["status"] == "finished"}


def outputs(out: Path) -> dict[Path, bytes]:
    paths = [*out.glob("runs/*/predictions.csv"), *out.glob("runs/*/probabilities.npy")]
    return {path.relative_to(out): path.read_bytes() for path in paths}


def check(condition: object, message: str) -> None:
    if not condition:
        sys.exit(message)


def torment(folder: Path, kills: int, fork: bool, rng: random.Random) -> None:
    out, calm = folder / "killed", folder / "calm"
    began, sweep = time.monotonic(), Sweep(calm, SPARE_SEEDS, fork)
    sweep.wait_for_episodes(1)
    start_up = time.monotonic() - began
    sweep.wait_for_episodes(SPARE_SEEDS)
    span = (time.monotonic() - began - start_up) / 2  # about two runs' time
    sweep.wait()

    done: dict[str, str] = {}
    victims: Counter[str] = Counter()
    for number in range(1, kills + 1):
        seeds = (len(done) // SPARE_SEEDS + 3) * SPARE_SEEDS
        sweep = Sweep(out, seeds, fork)
        if rng.random() < 0.1:
            time.sleep(rng.uniform(0, start_up / 2) + 0.05)
        else:
            sweep.wait_for_episodes(rng.randint(1, 3))
            time.sleep(rng.uniform(0, span))
        whom = rng.choice(["launcher", "workers", "all"])
        sweep.kill(whom, then=rng.uniform(0, span / 2))
        victims[whom] += 1
        before, done = done, finished(out)
        check(before.items() <= done.items(), f"Kill {number} lost or repeated a finished run.")
        print(f"kill {number} ({whom}): {len(done)} of {seeds} runs finished", flush=True)

    for place in (out, calm):
        Sweep(place, seeds, fork).wait()
    check(done.items() <= finished(out).items(), "The last launch repeated a finished run.")
    replaced = [path.read_text() for path in out.glob("superseded/*/*/result.json")]
    check(all('"status": "failed"' in text for text in replaced), "A finished run was replaced.")
    check(len(finished(out)) == seeds, "Some runs never finished.")
    check(outputs(out) == outputs(calm), "The predictions differ from an undisturbed sweep's.")
    print(f"{kills} kills {dict(victims)}; {seeds} runs, none lost, repeated or changed.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--fork", action="store_true", help="import once, and fork each process")
    options = parser.parse_args()
    check(options.kills > 0, "--kills must be 1 or more.")
    if options.fork:
        for name in module_hashes(["srnc_exp.commands.sweep", "tests.runs.tiny"]):
            import_module(name)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(TINY_SIGNALS=folder, SRNC_CACHE_DIR=folder)
        torment(Path(folder), options.kills, options.fork, random.Random(options.seed))


if __name__ == "__main__":
    main()
