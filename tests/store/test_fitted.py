import pytest
from torch import nn

from srnc_exp.errors import UsageError
from srnc_exp.store.fitted import Fitted


def test_a_class_that_saves_a_module_is_told_that_it_needs_build():
    trained = Fitted()
    trained.network_ = nn.Linear(1, 1)
    with pytest.raises(UsageError, match=r"saved `network_`, but no build\(\)"):
        Fitted().restore(trained.state())
