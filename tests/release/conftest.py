import shutil
import sys

import pytest

from tests.release.record import STORED


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """Works in a copy of the folder that a user of the release left behind."""
    folder = shutil.copytree(STORED, tmp_path / "stored")
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "path", [*sys.path, str(folder)])
    yield folder
    sys.modules.pop("my_model", None)
