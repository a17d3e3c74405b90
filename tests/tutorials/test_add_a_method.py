import re
from pathlib import Path

from srnc_exp.commands.main import main
from tests.tables import read_rows
from tests.tutorials.pages import blocks, commands, page


def test_extending():
    for name, content in re.findall(
        r"`(\S+)`:\n\n```\w+\n(.*?)```", page("tutorials/add-a-method.md"), re.S
    ):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content)
    for words in commands(blocks("tutorials/add-a-method.md", "sh")[0]):
        assert main([*words, "logger=none", "threads=1"]) == 0
    table = read_rows(Path("outputs/report/mine.csv"))
    assert [row["method"] for row in table] == ["Nearest mean", "GCN"]
    assert all(float(row["mean"]) > 90 for row in table)
    (saved,) = Path("outputs/runs").glob("*/model.safetensors")
    assert main(["predict", str(saved.parent)]) == 0
