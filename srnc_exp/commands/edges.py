"""`srnc-exp edges`: a run's graph as an edge list."""

from argparse import Namespace
from pathlib import Path

import numpy as np
import scipy.sparse as sp

from srnc_exp.config import compose
from srnc_exp.errors import require, writing
from srnc_exp.inference.loading import load_saved, serving
from srnc_exp.store.predictions import spreadsheet_text, write_columns


def main(args: Namespace) -> int:
    require(len(args.words) == 2, "Name a run's folder and a file: srnc-exp edges RUN edges.csv")
    return edges_command(*(Path(word).expanduser() for word in args.words))


def edges_command(folder: Path, path: Path) -> int:
    """Write the graph that the run's model saw or, if it learns one, the graph that it learned."""
    require(not path.exists(), f"{path} exists already. Remove it, or name another file.")
    config = compose()
    saved = load_saved(folder, config)
    with serving(saved, config):
        adjacency = saved.edges()
    directed = bool((adjacency != adjacency.T).nnz)
    edges = (adjacency.T.tocsr() if directed else sp.triu(adjacency, format="csr")).tocoo()
    ids = np.array([spreadsheet_text(str(node)) for node in saved.rows.ids.tolist()], object)
    with writing(path):
        weights = edges.data.astype(str)
        write_columns(path, {"source": ids[edges.row], "target": ids[edges.col], "weight": weights})
    print(f"{edges.nnz:,} {'directed' if directed else 'undirected'} edges: {path}")
    return 0
