import hashlib
import io
import socket
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from srnc_exp.datasets.files import RemoteFile, content_digest, locate
from srnc_exp.errors import UsageError
from srnc_exp.runtime import Runtime, using

CONTENT = b"nodes and edges"
SHA256 = hashlib.sha256(CONTENT).hexdigest()


def zipped():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("inner/raw/a.txt", CONTENT)
    return buffer.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        body = zipped() if self.path == "/zip" else CONTENT
        self.send_response(404 if self.path == "/gone" else 200)
        self.send_header("Content-Length", str(len(body) + (self.path == "/cut")))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def find(file, folder):
    with using(Runtime(data_dir=folder / "data", cache_dir=folder / "cache")):
        return locate(file)


def test_parallel_jobs_download_once_and_never_into_data_dir(server, tmp_path):
    file = RemoteFile("set/file", f"{server.url}/file", SHA256)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: find(file, tmp_path).read_bytes(), range(4))) == {CONTENT}
    assert server.requests == ["/file"]
    assert not (tmp_path / "data").exists()


def test_data_dir_comes_first_and_is_not_checked(server, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/file").write_text("mine")
    assert find(RemoteFile("file", server.url, SHA256), tmp_path).read_text() == "mine"
    assert not server.requests


def test_an_archive_is_unpacked_under_its_new_name(server, tmp_path):
    folder = find(RemoteFile("renamed", f"{server.url}/zip", zipped_folder="inner"), tmp_path)
    assert folder.name == "renamed"
    assert (folder / "raw/a.txt").read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("path", "options", "message"),
    [
        ("/file", {"sha256": "0" * 64}, "checksum"),
        ("/gone", {}, "download failed"),
        ("/cut", {}, "download failed"),
        ("/file", {"zipped_folder": "inner"}, "BadZipFile"),
    ],
)
def test_a_bad_download_leaves_no_file(server, tmp_path, path, options, message):
    with pytest.raises(UsageError, match=message):
        find(RemoteFile("file", server.url + path, **options), tmp_path)
    assert all(left.suffix == ".lock" for left in (tmp_path / "cache/downloads").iterdir())


def test_with_no_network_the_error_says_what_to_put_where(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/file"
        with pytest.raises(UsageError) as refusal:
            find(RemoteFile("set/file", url), tmp_path)
    assert url in str(refusal.value)
    assert str(tmp_path / "data/set/file") in str(refusal.value)


def test_a_changed_file_gets_a_new_digest(tmp_path):
    (tmp_path / "a").write_text("one")
    before = content_digest(tmp_path)
    (tmp_path / "a").write_text("other")
    assert content_digest(tmp_path) != before
