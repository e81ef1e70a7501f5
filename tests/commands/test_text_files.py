"""Turning a file's bytes into text, and the password and key files that are read that way."""

import asyncssh
import pytest

from wc_net.text_files import readings
from wc_tui.errors import CommandError
from wc_tui.files import access as access_files


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", ["oats", "赤兔 Señor\r\n", "é€¿×÷ÿ", "<<>>||^^==++", ""])
def test_unicode_has_one_reading(text, encoding):
    assert readings(text.encode(encoding)) == [text]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Müller", "cp1252"),
        ("Müller", "mac-roman"),
        ("źrebię", "cp1250"),
        ("пароль", "cp1251"),
        ("赛马", "gbk"),
        ("賽馬", "cp950"),
        ("けいば", "cp932"),
        ("경마", "cp949"),
        ("oats", "utf-16-le"),
        ("oats", "utf-16-be"),
        ("oats", "utf-32-le"),
    ],
)
def test_the_right_reading_of_a_short_text_is_listed(text, encoding):
    assert text in readings(text.encode(encoding))


def test_padding_at_the_end_is_dropped():
    assert readings(b"oats\r\n\x1a\x00\x00") == ["oats\r\n"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "cp1252"])
def test_a_key_is_found_in_a_file_with_several_readings(tmp_path, encoding):
    key = asyncssh.generate_private_key("ssh-ed25519", comment="Zoë")
    (tmp_path / "keys").write_bytes(key.export_public_key().decode().encode(encoding))
    assert access_files.read_invited_keys(tmp_path / "keys") == {key.get_fingerprint()}


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"\x00\x00\x00\x00\xff", "not text in any usual encoding"), (b"x" * (2**20 + 1), "larger than 1 MiB")],
    ids=["binary", "large"],
)
def test_an_unreadable_password_file_is_refused(tmp_path, data, words):
    (tmp_path / "password").write_bytes(data)
    with pytest.raises(CommandError, match=words):
        access_files.read_passwords(tmp_path / "password")
