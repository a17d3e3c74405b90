import html
import io
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rich.console import Console

from srnc_exp.report import build_report, print_table, table_rows
from srnc_exp.report.formats import markdown
from srnc_exp.report.tables.sheet import Entry, Heading, Sheet
from tests.report.made_up import OPEN_SET

AWKWARD = ["=1+1", '<b>&"', "[red]a|b*c*", "\\input{x} 5% $_#^~{", "SRNC w.o Φ é 中 --x", "(a)"]


def awkward_sweep(out):
    scores = {name: [0.5 + i / 50, 0.6 + i / 40] for i, name in enumerate(AWKWARD)}
    text = " ".join(AWKWARD)
    experiment = OPEN_SET | {"title": text, "budget": text, "description": text}
    datasets = [*AWKWARD, "cora"]
    return out.sweep(scores, datasets, details={"caveat": text}, experiment=experiment)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.text("ab1 .)#>-+=_*`~[]()!<>&;/|\\$", min_size=1).filter(str.strip))
def test_any_text_stays_text_in_markdown(text):
    render = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render
    plain, escaped = html.escape(" ".join(text.split()), quote=False), markdown.escape(text)
    assert render(escaped) == f"<p>{plain}</p>\n"
    assert render(f"# {escaped}") == f"<h1>{plain}</h1>\n"
    assert f"<td>{plain}</td>" in render(f"| a | b |\n| - | - |\n| {escaped} | c |")


def test_markdown_page_renders_as_tables_of_text(out):
    awkward_sweep(out)
    build_report(out.path)
    page = MarkdownIt("commonmark").enable("table").render(out.text("open_set.md"))
    assert page.count("<table>") == 3  # 14 columns in two, and the paired tests
    assert "<b>" not in page
    for name in AWKWARD:
        assert page.count(f">{html.escape(name)}</td>") >= 2


def test_csv_holds_no_formula_and_keeps_negative_numbers(out):
    out.sweep({"GCN-IID": [0.5], "GCN-THS": [0.6], "=1+1": [0.5]}, ["@cora"])
    assert ("'=1+1", "'@cora") in out.table()
    assert out.table(metric="micro_f1_drop")["GCN-THS", "'@cora"]["mean"] == "-10.0"


def test_terminal_shows_every_number_whole_and_no_markup(out):
    manifest, screen = awkward_sweep(out), io.StringIO()
    print_table(out.path, manifest, Console(file=screen, width=80))
    assert screen.getvalue().count("55.0 ± 7.1") == len(AWKWARD) + 1
    assert "[red]a|b*c*" in screen.getvalue()
    assert "Paired tests" in screen.getvalue()


def test_rows_for_a_logger(out):
    header, rows = table_rows(out.path, out.sweep({"SRNC": [0.5]}, ["cora"]))
    assert dict(zip(header, rows[0], strict=True))["mean"] == 50


@pytest.mark.parametrize("width", range(1, 12))
def test_pieces_keep_every_column_and_cut_between_datasets(width):
    headings = [Heading((dataset, variant)) for dataset in "abcde" for variant in "xy"]
    sheet = Sheet("", "", headings, [("row", [Entry("1")] * 10)])
    pieces = [piece.headings for piece in sheet.pieces(width)]
    assert [heading for piece in pieces for heading in piece] == headings
    assert all(len(piece) <= width and (width == 1 or len(piece) % 2 == 0) for piece in pieces)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize("source", ["open_set.tex", "paper.tex"])
def test_latex_compiles_alone_and_inside_a_paper(out, source):
    awkward_sweep(out)
    folder = build_report(out.path).parent
    (folder / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}\begin{document}"
        r"\input{open_set}\input{open_set}\typeout{THE END}\end{document}"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", source]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    assert "Output written" in done.stdout
    assert ("THE END" in done.stdout) == (source == "paper.tex")
    assert r"\toprule" in out.text("open_set.tex")
