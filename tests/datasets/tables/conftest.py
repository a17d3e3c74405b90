import pytest

from srnc_exp.datasets.tables.source import Tables


@pytest.fixture
def read(tmp_path):
    """Load a node table, and perhaps an edge table, from their text."""

    def load(nodes, edges=None, **settings):
        files = {}
        for key, content in {"nodes": nodes, "edges": edges}.items():
            if content is not None:
                path = tmp_path / f"{key}.csv"
                path.write_bytes(content.encode() if isinstance(content, str) else content)
                files[key] = str(path)
        return Tables(**files, **settings).load()

    return load
