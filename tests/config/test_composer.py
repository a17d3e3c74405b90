import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srnc_exp.config import compose
from srnc_exp.config.composer import Composer, resolve
from srnc_exp.config.overrides import as_override, parse
from srnc_exp.config.search_path import PACKAGED
from srnc_exp.errors import UsageError
from srnc_exp.runs.identity import settings_of
from tests.runs.bench import CONF, TINY


@pytest.fixture(scope="module")
def composer():
    return Composer([CONF])


@pytest.fixture
def presets(tmp_path):
    (tmp_path / "preset").mkdir()
    for name, noise in {"tiny-blobs-none-knn-raw": 0.7, "other": 0.9}.items():
        text = f"budget: {{trials: 5}}\noverrides: [model.noise={noise}, graph.k=4]\n"
        (tmp_path / "preset" / f"{name}.yaml").write_text(text)
    return Composer([tmp_path, CONF])


@pytest.mark.parametrize(
    ("overrides", "graph"),
    [
        ([], "glam"),
        (["dataset=cora"], "given"),
        (["dataset=cora", "model=glam"], "knn"),
        (["dataset=cora", "graph=knn", "graph=glam"], "glam"),
        (["dataset=blobs", "dataset.has_graph=false"], "glam"),
        (["++model.hints.graph_without_edges=knn"], "knn"),
    ],
)
def test_default_graph(composer, overrides, graph):
    assert composer.compose(overrides).config.choices.graph == graph


def test_a_graph_left_open_takes_overrides():
    assert compose(["graph.k=5"]).graph.k == 5


def test_one_config_leaves_no_trace_in_the_next(composer):
    composer.compose(["graph.k=5", "model.epochs=1"])
    config = composer.compose([]).config
    assert (config.graph.k, config.model.epochs) != (5, 1)


def test_a_backbone_key_can_be_reached_through_the_model(composer):
    model = resolve(composer.compose(["model.backbone.hidden=7"]).config)["model"]
    assert model["backbone"]["hidden"] == 7 and "_target_" in model["backbone"]


def test_keys_can_be_added_and_deleted(composer):
    model = composer.compose([*TINY, "+model.extra=[1,2]", "~model.style"]).config.model
    assert model.extra == [1, 2] and "style" not in model


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        (["model=srcn"], "Did you mean srnc?"),
        (["modle=gcn"], "Did you mean model?"),
        (["model.epoch=3"], "Did you mean model.epochs?"),
        (["num_hidden=3"], "Did you mean shift.num_hidden?"),
        (["model/clusterer=dmno"], "Did you mean dmon?"),
        (["preset=nome"], "Did you mean none?"),
        ([*TINY, "graph.k=5"], "graph=given has no settings"),
        ([*TINY, "backbone.hidden=5"], "model=tiny has no backbone"),
        (["seed=0,1"], "Add -m"),
        (["seed=(("], "Cannot read the override"),
        (["choices.model=gcn"], "choices"),
        (["~seed"], "seed"),
        (["~model._target_"], "needs a `_target_`"),
    ],
)
def test_mistakes_name_the_cure(composer, overrides, message):
    with pytest.raises(UsageError, match=message.replace("?", r"\?")):
        composer.compose(overrides)


def test_a_model_without_a_backbone_refuses_one(tmp_path):
    (tmp_path / "backbone").mkdir()
    (tmp_path / "backbone" / "wide.yaml").write_text("defaults: [gcn, _self_]\nhidden: 512\n")
    assert compose(["backbone=wide", "graph=knn"], [tmp_path]).model.backbone.hidden == 512
    with pytest.raises(UsageError, match="has no backbone"):
        compose([*TINY, "backbone=wide"], [tmp_path, CONF])


def test_a_users_file_wins_over_the_packaged_one(tmp_path):
    (tmp_path / "graph").mkdir()
    text = (PACKAGED / "graph" / "knn.yaml").read_text().replace("hints:", "hints:\n  mine: true")
    (tmp_path / "graph" / "knn.yaml").write_text(text)
    assert compose(["graph=knn"], [tmp_path]).graph.hints.mine


@pytest.mark.parametrize(
    ("overrides", "noise", "k"),
    [
        ([], 0.7, 4),
        (["preset=none"], 0.3, 10),
        (["preset=other"], 0.9, 4),
        (["model.noise=0.1", "graph.k=2"], 0.1, 2),
        (["shift=open_set"], 0.3, 10),
    ],
)
def test_presets(presets, overrides, noise, k):
    config = presets.compose([*TINY, "graph=knn", *overrides]).config
    assert (config.model.noise, config.graph.k) == (noise, k)


def test_a_preset_that_does_not_fit_is_refused(presets):
    with pytest.raises(UsageError, match=r"preset other sets graph\.k"):
        presets.compose([*TINY, "preset=other"])


def test_the_recorded_overrides_need_no_preset(presets, composer):
    first = presets.compose([*TINY, "graph=knn", "graph.k=2", "out=elsewhere", "launcher=parallel"])
    again = composer.compose(first.overrides)
    assert settings_of(resolve(again.config)) == settings_of(resolve(first.config))
    assert not any(override.startswith(("out", "launcher")) for override in first.overrides)


def test_sweeps_expand_as_in_hydra(composer):
    axes = composer.axes(["seed=9", "seed=range(3)", "dataset=glob(*blobs)", "shift.hidden=[a,b]"])
    assert axes == {
        "seed": ["seed=0", "seed=1", "seed=2"],
        "dataset": ["dataset=blobs", "dataset=loose_blobs"],
        "shift.hidden": ["shift.hidden=[a,b]"],
    }


@pytest.mark.parametrize("override", ["seed=range(1000000000000)", "threads=1,2", "seed=range(0)"])
def test_senseless_sweeps_are_refused(composer, override):
    with pytest.raises(UsageError):
        composer.axes([override])


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.text("ab1.e-,= '\"[é", max_size=6)
    | st.sampled_from(["null", "true", "1e3"])
)
def test_any_value_survives_being_written_as_an_override(value):
    parsed = parse(as_override("key", value)).value()
    assert parsed == value and type(parsed) is type(value)
