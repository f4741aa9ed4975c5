"""Zip files: folders of texts, and the containers of Word files and EPUBs."""

import unicodedata
import zipfile
from collections import defaultdict
from typing import IO

from wordtide.errors import InputError
from wordtide.files.charsets import guess_encoding, is_plain_ascii
from wordtide.files.inputs import comes_along, is_hidden, report_passed_over
from wordtide.files.streams import as_damage, check_expansion, checked_zip

_LOCKED, _NAMED_IN_UTF8 = 1, 1 << 11  # a member's flags


class Archive:
    def __init__(self, stream: IO[bytes], name: str, lang: str | None = None) -> None:
        self.name = name
        self._zip = zipfile.ZipFile(checked_zip(stream, name))
        self._members = _by_name([each for each in self._zip.infolist() if not each.is_dir()], lang)
        self._unpacked_markup = self._packed_markup = 0

    def __contains__(self, member: str) -> bool:
        return member in self._members

    def texts(self) -> list[str]:
        """The members that a folder would give, in order of name."""
        paths = [name.split("/") for name in sorted(self._members)]
        paths = [path for path in paths if not any(is_hidden(part) for part in path if part != ".")]
        beside = defaultdict(set)
        for *folder, name in paths:
            beside[tuple(folder)].add(name)
        texts: list[str] = []
        passed_over: list[str] = []
        for path in paths:
            along = any(comes_along(part, beside[tuple(path[:depth])]) for depth, part in enumerate(path))
            (passed_over if along else texts).append("/".join(path))
        report_passed_over(self.name, passed_over)
        return texts

    def read(self, member: str) -> bytes:
        with as_damage(self.name):
            return self._zip.read(self._info(member))

    def open_markup(self, member: str) -> IO[bytes]:
        """A member that is to be parsed. Together they are held to the limit on markup."""
        info = self._info(member)
        self._unpacked_markup += info.file_size
        self._packed_markup += info.compress_size
        check_expansion(self._unpacked_markup, self._packed_markup, self.name, markup=True)
        with as_damage(self.name):
            return self._zip.open(info)

    def _info(self, member: str) -> zipfile.ZipInfo:
        if member not in self._members:
            raise InputError(f"{self.name}: its part {member} is missing. Download or save the file again.")
        if self._members[member].flag_bits & _LOCKED:
            raise InputError(f"{self.name}: the archive needs a password. Unpack it first.")
        return self._members[member]


def _by_name(members: list[zipfile.ZipInfo], lang: str | None) -> dict[str, zipfile.ZipInfo]:
    """Windows names members in its own code page and macOS in UTF-8; zipfile takes both for cp437."""
    raw = {
        each: each.orig_filename.encode("cp437") for each in members if not each.flag_bits & _NAMED_IN_UTF8
    }
    joined = b"\n".join(raw.values())
    # Names are too short to tell their language by.
    encoding = None if is_plain_ascii(joined) else guess_encoding(joined, lang or "ja")
    names = (
        raw[each].decode(encoding or "cp437", "replace") if each in raw else each.filename for each in members
    )
    return {
        unicodedata.normalize("NFC", name).replace("\\", "/"): each
        for name, each in zip(names, members, strict=True)
    }
