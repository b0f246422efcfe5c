"""A failed write loses nothing, long numbers convert exactly, and text stays text."""

import errno
import gc
import os
import stat
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mineproof.base import files, jsontext
from mineproof.base.terminal import printable
from mineproof.errors import InputError


@pytest.mark.parametrize(
    ("failure", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), InputError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failed_write_leaves_the_older_file_and_nothing_else(
    tmp_path, monkeypatch, failure, raised
):
    def fail(_):
        raise failure

    path = tmp_path / "out"
    path.write_text("older")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        files.write_text(path, "newer")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("older", [path])


def test_a_write_keeps_a_link_and_the_mode(tmp_path):
    path, link = tmp_path / "out", tmp_path / "link"
    path.write_text("older")
    path.chmod(0o600)
    link.symlink_to(path)
    files.write_text(link, "newer")
    assert link.is_symlink() and path.read_text() == "newer"
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_pipe_is_written_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    files.write_text(pipe, "text")
    assert os.read(reader, 10) == b"text" and pipe.is_fifo()
    os.close(reader)


@pytest.mark.parametrize("name", ["missing/file", "missing/", "."])
def test_an_unusable_path_is_named(tmp_path, name):
    for use in files.read_text, lambda path: files.write_text(path, ""):
        with pytest.raises(InputError, match=tmp_path.name):
            use(f"{tmp_path}/{name}")


@pytest.mark.parametrize(
    "number", [0, 2**1800, 10**4300 - 1, 10**5000, 3**50_000], ids=int.bit_length
)
def test_numbers_of_any_length_convert_as_python_would(number):
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    text = str(number)
    sys.set_int_max_str_digits(limit)
    assert jsontext.decimal(number) == text and jsontext.parse_decimal(text) == number
    assert jsontext.dumps({"n": [-number, None]}) == f'{{"n": [{"-" * bool(number)}{text}, null]}}'


@pytest.mark.parametrize("text", ["", "-1", "+1", "1.0", "1_000", "²", "٣"])
def test_only_plain_digits_are_a_natural(text):
    with pytest.raises(InputError, match="not a whole number"):
        jsontext.parse_natural(text)


def test_the_collector_is_running_again_after_a_refusal():
    with pytest.raises(InputError):
        jsontext.loads("[", "x")
    assert gc.isenabled()


def test_escapes_are_spelt_out():
    assert printable("é\x1b[2J\x9b\r\u202e\n") == "é\\x1b[2J\\x9b\\r\\u202e\n"


@given(st.text(st.characters()))
def test_nothing_is_left_that_acts_on_a_terminal(text):
    assert all(character.isprintable() or character in "\n\t" for character in printable(text))
