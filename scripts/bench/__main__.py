"""Measure speed and memory, and write the rows into docs/performance.md."""

import argparse
import re
import sys
from pathlib import Path

from scripts.bench.rows import SECTIONS, Bench
from srnc_exp.errors import UsageError
from srnc_exp.store.storage import write_text

PAGE = Path(__file__).parents[2] / "docs/performance.md"


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS))
    parser.add_argument("--threads", type=int, default=1, help="above 1, the page is left as it is")
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()

    bench = Bench(options.threads, options.seeds)
    for name in options.only:
        lines = []
        for work, measured in SECTIONS[name](bench):
            lines.append(f"| {work} | {measured} |")
            print(lines[-1], flush=True)
        if options.threads == 1:
            write_table(name, lines)


def write_table(name: str, lines: list[str]) -> None:
    table = "\n".join(["| work | measured |", "| --- | --- |", *lines])
    marked = re.compile(rf"(<!-- bench {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    page = PAGE.read_text(encoding="utf-8")
    write_text(PAGE, marked.sub(lambda found: f"{found[1]}{table}\n\n{found[2]}", page))


if __name__ == "__main__":
    try:
        main()
    except UsageError as error:
        sys.exit(str(error))
