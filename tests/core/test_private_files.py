import signal
import subprocess
import sys

import pytest

from canfield_site.storage import private_files
from tests.support.server import ROOT

KILLED_WHILE_WRITING = """
import os, pathlib, signal, sys
from canfield_site.storage import private_files
if sys.argv[2] == "named":
    del os.O_TMPFILE
with private_files.writing(pathlib.Path(sys.argv[1])) as file:
    file.write(b"the key")
    file.flush()
    os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.fixture(params=["nameless", "named"])
def drafts(request, monkeypatch):
    """Some file systems have no files without a name."""
    if request.param == "named":
        monkeypatch.delattr("os.O_TMPFILE")
    return request.param


def write(path, content, **how):
    with private_files.writing(path, **how) as file:
        file.write(content)


def held_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_kill_leaves_the_earlier_file_and_no_draft(tmp_path, drafts):
    write(tmp_path / "file", b"earlier")
    done = subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, tmp_path / "file", drafts], cwd=ROOT)

    assert (done.returncode, (tmp_path / "file").read_bytes()) == (-signal.SIGKILL, b"earlier")
    assert len(held_in(tmp_path)) == (1 if drafts == "nameless" else 2)
    assert not any(path.stat().st_mode & 0o077 for path in tmp_path.iterdir())
    write(tmp_path / "file", b"later")
    assert held_in(tmp_path) == {"file": b"later"}


def test_a_failure_leaves_nothing(tmp_path, drafts):
    with pytest.raises(TypeError):
        write(tmp_path / "file", "not bytes")
    assert held_in(tmp_path) == {}


def test_of_two_writers_neither_disturbs_the_other_and_the_first_may_be_kept(tmp_path, drafts):
    with pytest.raises(FileExistsError), private_files.writing(tmp_path / "key", replace=False) as slow:
        slow.write(b"second")
        write(tmp_path / "key", b"first", replace=False)
    assert held_in(tmp_path) == {"key": b"first"}


def test_the_draft_that_an_earlier_release_left_is_removed(tmp_path):
    (tmp_path / ".backup-k3x_9a1z").mkdir()
    (tmp_path / ".backup-k3x_9a1z" / "draft").write_bytes(b"the key")
    write(tmp_path / "file", b"")

    assert held_in(tmp_path) == {"file": b""}
