"""Measure speed and memory. Each row is printed, and replaces its line in docs/performance.md."""

import argparse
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
    parser.add_argument("--large", action="store_true", help="with no name, the large rows too")
    options = parser.parse_args()

    for name in chosen(options.rows, options.large):
        line = f"| `{name}` | {ROWS[name].work} | {ROWS[name].measure()} |"
        print(line, flush=True)
        page = PAGE.read_text(encoding="utf-8")
        write_text(PAGE, re.sub(rf"(?m)^\| `{name}` \|.*", line, page))


def chosen(patterns: list[str], large: bool) -> list[str]:
    for pattern in patterns:
        known = any(fnmatch(name, pattern) for name in ROWS)
        require(known, f"No row is called {pattern}. The rows are {', '.join(ROWS)}.")
    if patterns:
        return [name for name in ROWS if any(fnmatch(name, pattern) for pattern in patterns)]
    return [name for name, row in ROWS.items() if large or not row.large]


if __name__ == "__main__":
    try:
        main()
    except UsageError as error:
        sys.exit(str(error))
