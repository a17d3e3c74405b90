"""arXiv computer science papers up to 2023, with titles and citations (Huang et al., 2023)."""

from pathlib import Path

import numpy as np

from srnc_exp.datasets.base import CachedSource
from srnc_exp.datasets.edges import undirected
from srnc_exp.datasets.files import RemoteFile, pinned
from srnc_exp.datasets.splits import draw_split
from srnc_exp.task import Dataset


class ArxivTitles(CachedSource):
    def files(self) -> list[RemoteFile]:
        own = [f"arxiv_2023/{part}.csv.gz" for part in ("ids", "labels", "titles", "edges")]
        return [pinned(path) for path in [*own, "ogbn_arxiv_parts/node_year.csv.gz"]]

    def parse(self, paths: list[Path]) -> Dataset:
        import pandas as pd

        ids, categories, titles = (
            pd.read_csv(path, dtype=str, keep_default_na=False).iloc[:, 0].to_numpy(object)
            for path in paths[:3]
        )
        links = pd.read_csv(paths[3], dtype=np.int64).to_numpy()
        ogb_years = np.loadtxt(paths[4], dtype=np.int64)
        # An arXiv id starts with its year. An id with no dot is a node number of ogbn-arxiv.
        years = [2000 + int(paper[:2]) if "." in paper else ogb_years[int(paper)] for paper in ids]
        names, labels = np.unique(categories, return_inverse=True)
        return Dataset(
            "arxiv_titles",
            np.zeros((len(ids), 0), np.float32),
            labels,
            tuple(names),
            draw_split(labels),
            undirected(links[:, 0], links[:, 1], len(ids)),
            ids=ids,
            time=np.array(years),
            text=titles,
        )
