import os

import pytest
import torch


@pytest.fixture(autouse=True)
def own_surroundings(monkeypatch, tmp_path_factory):
    """No test sees the developer's data or cache, or depends on the tests before it."""
    for name in [name for name in os.environ if name.startswith(("SRNC_", "WANDB_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SRNC_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    torch.set_num_threads(1)
    torch.manual_seed(0)
