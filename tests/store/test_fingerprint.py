import pytest

from srnc_exp.store import fingerprint
from srnc_exp.store.fingerprint import module_hashes, users_files


def test_follows_imports_and_leaves_other_models_out():
    modules = module_hashes(["srnc_exp.models.open_set.ths.THS"])
    assert {"srnc_exp.models.classifier", "srnc_exp.nn.ops.sparse"} <= set(modules)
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


@pytest.fixture
def hashes_with(tmp_path, monkeypatch):
    """Writes files, and hashes `my_net` as a new process would."""

    def hashes(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.syspath_prepend(tmp_path / "site")
        fingerprint._READ.clear()
        for cached in (fingerprint._locate, fingerprint._installed_version):
            cached.cache_clear()
        return module_hashes(["my_net.Net"], tmp_path / "cache")

    return hashes


@pytest.mark.parametrize("edited", ["layers.py", "lab/__init__.py", "lab/ops/sums.py", "late.py"])
def test_an_edit_anywhere_in_the_users_code_counts(hashes_with, edited):
    files = dict.fromkeys(["lab/__init__.py", "lab/ops/sums.py", "late.py", "unused.py"], "")
    files["my_net.py"] = "import json, layers, absent\nimportlib.import_module('late')\n"
    files["layers.py"] = "import my_net\nfrom lab.ops.sums import total\n"
    before = hashes_with(files)
    assert set(users_files(before)) == {"my_net", "layers", "lab", "lab.ops.sums", "late"}
    assert hashes_with({"unused.py": "x = 1"}) == before
    assert hashes_with({edited: files[edited] + "x = 1"}) != before


def test_an_installed_library_counts_by_its_version(hashes_with):
    info = "site/Some_Lib-1.dist-info"
    files = {"my_net.py": "from somelib.nn import Layer", "site/somelib/nn.py": ""}
    files |= {f"{info}/RECORD": "somelib/nn.py,,", f"{info}/METADATA": "Version: 1.0+cpu"}
    before = hashes_with(files)
    assert set(before) == {"my_net", "somelib"} and before["somelib"] == "1.0"
    assert module_hashes(before) == before
    assert hashes_with({"site/somelib/nn.py": "x = 1"}) == before
    assert hashes_with({f"{info}/METADATA": "Version: 1.1"})["somelib"] == "1.1"
    assert "somelib.nn" in hashes_with({f"{info}/direct_url.json": '{"dir_info": {}}'})


def test_the_hash_is_the_same_on_every_python(hashes_with):
    """The value was computed on Python 3.11, 3.12 and 3.13."""
    source = """
class Net:
    def f(self, a, /, *b, c=None, **d):
        for x, y in {**d, 1: ()}.items():
            yield f"{x!r:>{a}} {y['k']}" "\\U0001FAE8" f"{c=}", lambda: (not a) ** -1.0
"""
    assert hashes_with({"my_net.py": source}) == {"my_net": "42a5ea61ff9773db"}
