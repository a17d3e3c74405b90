"""`srnc-exp export`: a small model without the training rows."""

from argparse import Namespace
from pathlib import Path

from srnc_exp.config import compose
from srnc_exp.errors import require, writing
from srnc_exp.inference.exported import FILE_NAME, Exported
from srnc_exp.inference.loading import load_saved, serving
from srnc_exp.runs.progress import plain_console


def main(args: Namespace) -> int:
    require(len(args.words) >= 2, "Name a run's folder and a new one: srnc-exp export RUN FOLDER")
    run, folder = (Path(word).expanduser() for word in args.words[:2])
    require(
        not folder.is_dir() or {path.name for path in folder.iterdir()} <= {FILE_NAME},
        f"{folder} holds other files, which would be handed on with the model. Name a new folder.",
    )
    config = compose(args.words[2:])
    saved = load_saved(run, config)
    with serving(saved, config) as active:
        small = Exported.of(saved)
    with writing(folder):
        small.write(folder)
    console, megabytes = plain_console(), (folder / FILE_NAME).stat().st_size / 1e6
    console.print(f"It gives the full model's answer for {small.agreement:.1%} of held-out rows.")
    if strange := small.on_strange_rows:
        console.print(
            f"On made-up rows unlike any that it saw, it does so for {strange['agreed']:.1%}, and "
            f"gives a known class to {strange['missed']:.1%} that the full model calls unknown."
        )
    for warning in active.warnings:
        console.print(f"Warning: {warning['message']}")
    console.print(f"Exported model ({megabytes:.1f} MB): {folder}")
    return 0
