import pytest

from srnc_exp.errors import UsageError
from srnc_exp.settings import require_switch


@pytest.mark.parametrize("value", [1, 0, "yes", None])
def test_a_switch_takes_true_or_false_alone(value):
    require_switch("shift", inductive=True)
    with pytest.raises(UsageError, match=r"shift\.inductive must be true or false"):
        require_switch("shift", inductive=value)
