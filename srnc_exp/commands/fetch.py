"""`srnc-exp fetch`: download datasets now, for machines that are offline later."""

from argparse import Namespace
from collections.abc import Sequence

from srnc_exp.config.composer import Composer
from srnc_exp.config.overrides import key_of, parse
from srnc_exp.errors import require
from srnc_exp.runs.identity import data_sources
from srnc_exp.runs.progress import plain_console, say


def main(args: Namespace) -> int:
    return fetch_command(Composer(args.config_dir), args.words)


def fetch_command(composer: Composer, words: Sequence[str]) -> int:
    words = [word if "=" in word else f"dataset={word}" for word in words]
    datasets = [one for w in words if key_of(w) == "dataset" for one in composer.values(w)]
    others = [word for word in words if key_of(word) != "dataset"]
    require(datasets, f"Name the datasets to fetch: {', '.join(composer.options('dataset'))}.")
    configs = [composer.compose(["shift=none", dataset, *others]).config for dataset in datasets]
    for dataset, config in zip(datasets, configs, strict=True):
        with data_sources(config, say) as sources:
            paths = [path for source in sources for path in source.fetch()]
        folders = ", ".join(dict.fromkeys(str(path.parent) for path in paths))
        plain_console().print(f"{parse(dataset).value()}: {folders or 'needs no download'}")
    return 0
