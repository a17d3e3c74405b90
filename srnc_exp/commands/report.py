"""`srnc-exp report`: tables, figures and the dashboard."""

from argparse import Namespace
from contextlib import suppress
from functools import cache
from pathlib import Path

from srnc_exp.commands.arguments import out_folder
from srnc_exp.errors import require
from srnc_exp.report import build_report, kept_pages
from srnc_exp.report.building import report_folder, shows_rows
from srnc_exp.report.dashboard.live import watch
from srnc_exp.runs.progress import say
from srnc_exp.store.archives import unpacked


def main(args: Namespace) -> int:
    out = out_folder([str(unpacked(Path(w))) if Path(w).is_file() else w for w in args.words])
    if kept_pages.keeps_scores(out):
        print(f"Wrote {len(kept_pages.rebuild(out, args.config_dir))} pages in {out}.")
        return 0
    keeps = args.docs and kept_pages.keeps_scores(args.docs)
    require(not (keeps and args.no_rows), f"--no-rows cannot apply to the scores in {args.docs}.")
    warn, show = cache(say), cache(lambda line: print(line, flush=True))  # each line once

    # It is made once, so that a watcher never undoes a later choice.
    choices = iter([args.rows] if args.rows or args.no_rows else [])

    def build() -> None:
        page = build_report(out, None if keeps else args.docs, warn, next(choices, None))
        show(f"Report: {page}")
        if not shows_rows(out):
            warn("It leaves out the rows of your data, until you give `srnc-exp report --rows`.")
        for kept in kept_pages.record(out, args.docs, args.config_dir, warn) if keeps else []:
            show(f"Page: {kept}")

    if args.watch:
        with report_folder(out), suppress(KeyboardInterrupt):
            say("Watching the runs. Ctrl-C ends it.")
            watch(out, build)
    else:
        build()
    return 0
