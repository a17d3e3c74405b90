"""ogbn-arxiv: papers, their citations and their years."""

from dataclasses import replace
from pathlib import Path

from srnc_exp.datasets.ogb_folder import OgbSource, read_categories, read_numbers
from srnc_exp.task import Dataset


class OgbnArxiv(OgbSource):
    name, split_by = "arxiv", "time"

    def parse(self, paths: list[Path]) -> Dataset:
        (root,) = paths
        categories = read_categories(root, "labelidx2arxivcategeory")
        names = tuple(f"cs.{category.split()[-1].upper()}" for category in categories)
        years = read_numbers(root, "raw/node_year").ravel()
        return replace(self.parse_graph(root, names), time=years)
