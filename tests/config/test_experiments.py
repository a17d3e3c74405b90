import pytest

from srnc_exp.config.composer import Composer
from srnc_exp.config.experiments import Experiment
from srnc_exp.config.search_path import PACKAGED, option_files
from srnc_exp.errors import UsageError
from srnc_exp.runs.cells import table_of
from tests.runs.bench import CONF

GRID = "rows: [{method: A}]\ncolumns: [{dataset: cora}]\n"


@pytest.fixture(scope="module")
def composer():
    return Composer([CONF])


def cells(composer, *overrides):
    table = table_of(composer, ["experiment=small", *overrides])
    return [(cell.method, cell.dataset, cell.variant, cell.seeds) for cell, _ in table.cells]


def written(tmp_path, text):
    (tmp_path / "experiment").mkdir()
    (tmp_path / "experiment" / "mine.yaml").write_text(text)
    return Experiment("mine", [tmp_path])


def test_a_table_need_not_be_a_product(composer):
    assert cells(composer) == [
        ("Tiny", "blobs", "k2", [0, 1, 2]),
        ("Tiny", "loose_blobs", "k2", [0, 1]),
        ("Noisy", "blobs", "k2", [0, 1, 2]),
    ]


def test_a_row_is_selected_by_its_label(composer):
    assert cells(composer, "method=Noisy") == [("Noisy", "blobs", "k2", [0, 1, 2])]
    assert not table_of(composer, ["experiment=small", "method=Noisy,Tiny"]).replaced
    with pytest.raises(UsageError, match="no row 'Noisey'"):
        cells(composer, "method=Noisey")


def test_groups_select_and_seeds_replace(composer):
    assert cells(composer, "model=tiny", "dataset=blobs", "seed=7") == [
        ("Tiny", "blobs", "k2", [7])
    ]
    assert len(cells(composer, "features=raw")) == 3
    assert not table_of(composer, ["experiment=small", "seed=7", "threads=1"]).replaced


@pytest.mark.parametrize("override", ["graph=given", "backbone=gcn"])
def test_selecting_nothing_is_a_mistake(composer, override):
    with pytest.raises(UsageError, match=f"No cell .* {override}"):
        cells(composer, override)


def test_a_new_dataset_keeps_the_overrides_that_all_columns_share(composer):
    table = table_of(composer, ["experiment=small", "dataset=digits"])
    ((_, composed),) = table.cells
    assert table.replaced == ["dataset=digits"]
    assert composed.config.choices.dataset == "digits"
    assert (composed.config.graph.k, composed.config.dataset.split_seed) == (2, None)


def test_a_key_replaces_where_it_exists(composer):
    table = table_of(composer, ["experiment=small", "dataset=blobs", "model.style=bold"])
    assert [composed.config.model.get("style") for _, composed in table.cells] == ["bold", None]
    assert table.replaced == ["model.style=bold"]
    with pytest.raises(UsageError, match=r"Did you mean model\.style"):
        cells(composer, "model.stile=bold")


def test_several_values_become_variants(composer):
    found = cells(composer, "model=noisy", "model.noise=1,2")
    assert [variant for _, _, variant, _ in found] == ["k2 model.noise=1", "k2 model.noise=2"]


def test_blocks_and_the_fewest_seeds(tmp_path):
    experiment = written(
        tmp_path,
        """
        seeds: 4
        overrides: [a=1]
        columns: [{dataset: cora, seeds: 3}, {dataset: pubmed}]
        blocks:
          - {rows: [{method: A, seeds: 2}]}
          - {rows: [{method: B, overrides: [c=3]}], overrides: [b=2], seeds: [8]}
        """,
    )
    found = list(experiment.cells(["cora", "pubmed"]))
    assert [cell.seeds for cell in found] == [[0, 1], [0, 1], [0, 1, 2], [8]]
    assert found[-1].overrides == ["dataset=pubmed", "a=1", "b=2", "c=3"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("columns: [{dataset: cora}]", "needs `rows`"),
        (GRID.replace("A}", "A, overides: []}"), "Did you mean overrides"),
        (GRID + "seed: 3", "Did you mean seeds"),
        (GRID + "seeds: 0", "`seeds` must be"),
        (GRID + "overrides: a=1", "must be a list"),
        ("rows: [", "Cannot read"),
    ],
)
def test_a_damaged_file_is_explained(tmp_path, text, message):
    with pytest.raises(UsageError, match=message):
        written(tmp_path, text)


@pytest.mark.parametrize("name", option_files([PACKAGED], "experiment"))
def test_packaged_experiments_state_a_budget_and_label_each_cell_once(name):
    experiment = Experiment(name, [PACKAGED])
    labels = [(c.method, c.dataset, c.variant) for c in experiment.cells(experiment.datasets())]
    assert len(set(labels)) == len(labels) > 0
    assert experiment.content["budget"]
