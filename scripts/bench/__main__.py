"""Measure speed and memory. Each row is printed, and replaces its line in docs/performance.md."""

import argparse
import os
import re
import sys
from fnmatch import fnmatch
from pathlib import Path

from scripts.bench.rows import ROWS
from srnc_exp.errors import UsageError, require
from srnc_exp.store.storage import write_text

PAGE = Path(__file__).parents[2] / "docs/performance.md"


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"names, or patterns as gcn_*: {', '.join(ROWS)}")
    parser.add_argument("--quick", action="store_true", help="leave out the large rows")
    options = parser.parse_args()
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")  # as `srnc-exp` does

    for name in chosen(options.rows, options.quick):
        line = f"| `{name}` | {ROWS[name].work} | {ROWS[name].measure()} |"
        print(line, flush=True)
        page = PAGE.read_text(encoding="utf-8")
        write_text(PAGE, re.sub(rf"(?m)^\| `{name}` \|.*", line, page))


def chosen(patterns: list[str], quick: bool) -> list[str]:
    for pattern in patterns:
        known = any(fnmatch(name, pattern) for name in ROWS)
        require(known, f"No row is called {pattern}. The rows are {', '.join(ROWS)}.")
    named = [name for name in ROWS if any(fnmatch(name, pattern) for pattern in patterns or ["*"])]
    return [name for name in named if not (quick and ROWS[name].large)]


if __name__ == "__main__":
    try:
        main()
    except UsageError as error:
        sys.exit(str(error))
