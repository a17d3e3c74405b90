"""`srnc-exp report`: tables, figures and the dashboard."""

from argparse import Namespace

from srnc_exp.commands.arguments import out_folder
from srnc_exp.report import build_report
from srnc_exp.runs.progress import say


def main(args: Namespace) -> int:
    print(f"Report: {build_report(out_folder(args.words), args.docs, warn=say)}")
    return 0
