"""The files of a bundle: which entries are allowed, and what they hold."""

import re
import stat
import zlib
from collections.abc import Iterable, Iterator

from .outcome import Rejected
from .zip_records import (
    DESCRIPTOR_MARK,
    HAS_DESCRIPTOR,
    MAX_ENTRIES,
    STORED,
    Entry,
    ambiguous,
    read_entries,
    too_large,
    unreadable,
)

MAX_ARCHIVE_BYTES = 256 << 20
MAX_CONTENT_BYTES = 1 << 30
MAX_NAME_BYTES = 4 << 10

UNICODE_PATH_FIELD, ASI_UNIX_FIELD, LIBARCHIVE_FIELD = 0x7075, 0x756E, 0x6C78
DOS_FOLDER = 0x10
LEADING_DOTS = re.compile(r"\A(\./)+")
UNSAFE_CHARACTER = re.compile(r"[\\:\x00-\x1f\x7f-\x9f]")


def list_files(data: bytes) -> dict[str, Entry]:
    if len(data) > MAX_ARCHIVE_BYTES:
        raise too_large("the archive")
    files: dict[str, Entry] = {}
    folders = []
    for entry in read_entries(data):
        path = _path(entry)
        if any(mode & stat.S_IFLNK == stat.S_IFLNK for mode in _modes(entry)):
            raise Rejected("archive.link", path)
        if _ends_early_when_streamed(entry):
            raise ambiguous("a streaming reader would end the entry early")
        if entry.header.name.endswith(b"/"):
            if entry.header.size or inflate(entry):
                raise ambiguous("a folder with content")
            folders.append(path + "/")
        elif path in files or entry.attributes & DOS_FOLDER or stat.S_ISDIR(entry.attributes >> 16):
            raise ambiguous("a name twice, or a file that is marked as a folder")
        else:
            files[path] = entry
    if not files.keys().isdisjoint({"state", *_implied_folders([*files, *folders])}):
        raise ambiguous("a name is both file and folder")
    if sum(entry.header.size for entry in files.values()) > MAX_CONTENT_BYTES:
        raise too_large("the content")
    return files


def inflate(entry: Entry) -> bytes:
    header = entry.header
    content = entry.packed if header.method == STORED else _inflate_stream(entry.packed, header.size)
    if len(content) != header.size:
        raise ambiguous("content is not of its declared size")
    if zlib.crc32(content) != header.crc:
        raise unreadable("a wrong CRC")
    return content


def _inflate_stream(packed: bytes, size: int) -> bytes:
    stream = zlib.decompressobj(wbits=-zlib.MAX_WBITS)
    try:
        content = stream.decompress(packed, size + 1)
    except zlib.error as error:
        raise unreadable("a damaged deflate stream") from error
    if len(content) <= size and not stream.eof:
        raise unreadable("a deflate stream is cut short")
    if stream.unused_data:
        raise ambiguous("bytes after a deflate stream")
    return content


def _ends_early_when_streamed(entry: Entry) -> bool:
    """With no size to go by, a reader looks for a descriptor whose CRC or size fits the bytes so far."""
    if entry.header.method != STORED or not entry.header.flags & HAS_DESCRIPTOR:
        return False
    content, crc, size = entry.packed, 0, 0
    for mark in re.finditer(DESCRIPTOR_MARK, content):
        crc, size = zlib.crc32(content[size : mark.start()], crc), mark.start()
        fields = content[mark.end() : mark.end() + 8]
        if fields[:4] == crc.to_bytes(4, "little") or fields[4:] == size.to_bytes(4, "little"):
            return True
    return False


def _path(entry: Entry) -> str:
    """The name without its leading `./` and a folder's final `/`."""
    raw = entry.header.name
    if len(raw) > MAX_NAME_BYTES:
        raise too_large("a name")
    try:
        name = LEADING_DOTS.sub("", raw.decode())
    except UnicodeDecodeError as error:
        raise ambiguous("a name is not UTF-8") from error
    if name.startswith("/") or ".." in name.split("/") or UNSAFE_CHARACTER.search(name):
        raise Rejected("archive.unsafe_path", repr(name))
    if any(len(body) >= 5 and body[5:] != raw for body in _extra(entry, UNICODE_PATH_FIELD)):
        raise ambiguous("a name differs from its Unicode path field")
    path, is_top_folder = name.removesuffix("/"), raw and not name
    if not is_top_folder and {"", "."} & set(path.split("/")):
        raise ambiguous("a name has an empty or `.` part")
    return path


def _modes(entry: Entry) -> Iterator[int]:
    """Each Unix mode that some reader would give the entry."""
    yield entry.attributes >> 16
    for body in _extra(entry, ASI_UNIX_FIELD):
        yield int.from_bytes(body[4:6], "little")
    for body in _extra(entry, LIBARCHIVE_FIELD):
        yield _libarchive_attributes(body) >> 16


def _libarchive_attributes(body: bytes) -> int:
    """A bitmap says which follow: the maker's version, the internal attributes, the external ones."""
    if not body or not body[0] & 0b100:
        return 0
    bitmap_size = next((index + 1 for index, byte in enumerate(body) if byte < 0x80), len(body))
    start = bitmap_size + 2 * (body[0] & 0b11).bit_count()
    return int.from_bytes(body[start : start + 4], "little")


def _extra(entry: Entry, wanted: int) -> list[bytes]:
    return [body for kind, body in entry.header.extra + entry.local_extra if kind == wanted]


def _implied_folders(paths: Iterable[str]) -> set[str]:
    folders: set[str] = set()
    for path in paths:
        while (path := path.rpartition("/")[0]) and path not in folders:
            folders.add(path)
        if len(folders) > MAX_ENTRIES:
            raise too_large("the folders")
    return folders
