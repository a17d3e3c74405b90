"""`srnc-exp fetch`: download datasets and sentence models, for machines that are offline later."""

from argparse import Namespace
from collections.abc import Sequence

from omegaconf import DictConfig

from srnc_exp.config.composer import Composer
from srnc_exp.config.overrides import key_of
from srnc_exp.errors import require
from srnc_exp.runs.cells import table_of
from srnc_exp.runs.fetching import fetch_pretrained
from srnc_exp.runs.identity import data_sources
from srnc_exp.runs.progress import plain_console, say


def main(args: Namespace) -> int:
    return fetch_command(Composer(args.config_dir), args.words)


def fetch_command(composer: Composer, words: Sequence[str]) -> int:
    configs = _configs(composer, [word if "=" in word else f"dataset={word}" for word in words])
    for config in {str([c.dataset, c.shift]): c for c in configs}.values():
        with data_sources(config, say) as sources:
            paths = [path for source in sources for path in source.fetch()]
        folders = ", ".join(dict.fromkeys(str(path.parent) for path in paths))
        plain_console().print(f"{config.choices.dataset}: {folders or 'needs no download'}")
    for config in {str(c.features): c for c in configs}.values():
        fetch_pretrained(config, say)
    return 0


def _configs(composer: Composer, words: list[str]) -> list[DictConfig]:
    datasets = [one for w in words if key_of(w) == "dataset" for one in composer.values(w)]
    others = [word for word in words if key_of(word) != "dataset"]
    keys = set(map(key_of, words))
    require(
        keys & {"dataset", "experiment", "features"},
        f"Name the datasets to fetch, or an experiment: {', '.join(composer.options('dataset'))}.",
    )
    common = others if "experiment" in keys else ["shift=none", *others]
    commands = [[dataset, *common] for dataset in datasets] or [common]
    return [cell.config for words in commands for _, cell in table_of(composer, words).cells]
