from srnc_exp.store.fingerprint import module_hashes


def test_follows_imports_and_leaves_other_models_out():
    modules = module_hashes(["srnc_exp.models.open_set.ths.THS"])
    assert {"srnc_exp.models.classifier", "srnc_exp.nn.sparse"} <= set(modules)
    assert not any("srnc.model" in name or name.startswith("torch") for name in modules)


def test_code_counts_and_comments_do_not(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "plain_one.py").write_text("x = 1\n")
    (tmp_path / "commented_one.py").write_text('"""Doc."""\n\nx=1  # why\n')
    (tmp_path / "plain_two.py").write_text("x = 2\n")
    hashes = module_hashes(["plain_one", "commented_one", "plain_two"])
    assert hashes["plain_one"] == hashes["commented_one"] != hashes["plain_two"]


def test_follows_relative_imports_in_a_users_package(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    package = tmp_path / "users_lab"
    package.mkdir()
    (package / "model.py").write_text("def fit():\n    from .losses import hinge\n")
    (package / "losses.py").write_text("hinge = 1\n")
    assert set(module_hashes(["users_lab.model.Mine"])) == {"users_lab.model", "users_lab.losses"}
