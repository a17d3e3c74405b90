import pytest

from tests.report.made_up import Out


@pytest.fixture
def out(tmp_path):
    return Out(tmp_path / "out")
