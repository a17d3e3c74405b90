"""Datasets written out as a user's two tables."""

import csv

import numpy as np

from srnc_exp.numerics.scaling import dense


def write_rows(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def read_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def exported(dataset, folder, labels=None):
    """The overrides that read `dataset`, with other label names if given, from CSV files."""
    folder.mkdir(parents=True, exist_ok=True)
    labels = np.array(dataset.class_names)[dataset.labels] if labels is None else labels
    split = np.full(len(dataset), "", object)
    for name, rows in vars(dataset.split).items():
        split[rows] = name
    features, ids = dense(dataset.features), dataset.node_ids()
    header = ["id", "label", "split", *(f"word{n}" for n in range(features.shape[1]))]
    rows = [[*first, *row] for *first, row in zip(ids, labels, split, features, strict=True)]
    if dataset.time is not None:
        header, rows = [*header, "year"], [[*r, t] for r, t in zip(rows, dataset.time, strict=True)]
    links = zip(*(ids[end] for end in dataset.adjacency.nonzero()), strict=True)
    return [
        "dataset=csv",
        f"dataset.nodes='{write_rows(folder / 'nodes.csv', [header, *rows])}'",
        f"dataset.edges='{write_rows(folder / 'edges.csv', [('source', 'target'), *links])}'",
        *([] if dataset.time is None else ["dataset.time=year"]),
    ]
