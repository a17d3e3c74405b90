import pytest

from srnc_exp.report.frame import results


def test_a_row_for_each_run_and_split_with_only_the_settings_that_vary(out):
    for seed, lr in enumerate([0.1, 0.2]):
        out.run(out.cell("gcn", seed=seed, tag=lr), 0.5 + lr, lr=lr, details={"nmi": 0.3})
    out.run(out.cell("mlp"), steps=9)
    out.run(out.cell("broken"), error="ValueError")
    with pytest.warns(UserWarning, match="Left out 1 failed"):
        frame = results(str(out.path))
    assert list(frame) == [
        *("id", "seed", "split", "experiment", "method", "variant"),
        *("dataset", "shift", "features", "graph", "model", "backbone"),
        *("model.lr", "setting", "micro_f1", "macro_f1", "nmi"),
    ]
    test = frame.query("split == 'test' and model == 'gcn'")
    assert len(frame) == 6
    assert test[["seed", "model.lr", "micro_f1", "nmi"]].to_numpy().tolist() == [
        [0, 0.1, 0.6, 0.3],
        [1, 0.2, 0.7, 0.3],
    ]
