"""The records of a zip, each checked against the others. What the names mean is the job of `archive`."""

import struct
from dataclasses import dataclass

from .outcome import Rejected

LOCAL = struct.Struct("<4s5H3I2H")
CENTRAL = struct.Struct("<4s6H3I5H2I")
END = struct.Struct("<4s4H2IH")
END64 = struct.Struct("<4sQ2H2I4Q")
LOCATOR64 = struct.Struct("<4sIQI")
LOCAL_MARK, CENTRAL_MARK, DESCRIPTOR_MARK = b"PK\3\4", b"PK\1\2", b"PK\7\10"
END_MARK, END64_MARK, LOCATOR64_MARK = b"PK\5\6", b"PK\6\6", b"PK\6\7"

STORED, DEFLATED = 0, 8
HAS_DESCRIPTOR = 1 << 3
UTF8_NAME = 1 << 11
ENCRYPTED_OR_PATCHED = 1 << 0 | 1 << 5 | 1 << 6 | 1 << 13
MEANINGFUL_FLAGS = HAS_DESCRIPTOR | UTF8_NAME | ENCRYPTED_OR_PATCHED
ZIP64_FIELD = 0x0001
FULL_16, FULL_32 = 0xFFFF, 0xFFFFFFFF

MAX_ENTRIES = 100_000
MAX_DIRECTORY_BYTES = 32 << 20

ExtraFields = list[tuple[int, bytes]]


@dataclass(frozen=True)
class Header:
    """What the local and the central header both say."""

    name: bytes
    flags: int
    method: int
    crc: int
    packed_size: int
    size: int
    extra: ExtraFields


@dataclass(frozen=True)
class Entry:
    header: Header
    local_extra: ExtraFields
    attributes: int
    packed: bytes


@dataclass(frozen=True)
class Listing:
    """One record of the central directory."""

    header: Header
    attributes: int
    offset: int


def unreadable(why: str) -> Rejected:
    return Rejected("archive.unreadable", why)


def ambiguous(why: str) -> Rejected:
    return Rejected("archive.ambiguous", why)


def too_large(what: str) -> Rejected:
    return Rejected("archive.too_large", what)


class Cursor:
    def __init__(self, data: bytes, position: int = 0) -> None:
        self.data = data
        self.position = position

    @property
    def left(self) -> int:
        return len(self.data) - self.position

    def take(self, count: int) -> bytes:
        if self.position < 0 or count > self.left:
            raise unreadable("a record is cut short")
        self.position += count
        return self.data[self.position - count : self.position]

    def integer(self, width: int) -> int:
        return int.from_bytes(self.take(width), "little")

    def record(self, layout: struct.Struct, mark: bytes) -> list[int]:
        found, *fields = layout.unpack(self.take(layout.size))
        if found != mark:
            raise unreadable("a record lacks its signature")
        return fields


def read_entries(data: bytes) -> list[Entry]:
    count, start, size = _find_directory(data)
    directory = Cursor(data[start : start + size])
    listings = sorted((_read_central(directory) for _ in range(count)), key=lambda listing: listing.offset)
    if directory.left:
        raise ambiguous("the directory has more than the end record counts")
    bounds = [listing.offset for listing in listings] + [start]
    if bounds[0] != 0:
        raise ambiguous("bytes before the first entry")
    return [_read_local(data, listing, end) for listing, end in zip(listings, bounds[1:], strict=True)]


def _find_directory(data: bytes) -> tuple[int, int, int]:
    """The central directory's number of entries, start and size."""
    latest = len(data) - END.size
    end = data.rfind(END_MARK, max(0, latest - FULL_16), latest + len(END_MARK))
    cursor = Cursor(data, end)
    *fields, comment_size = cursor.record(END, END_MARK)
    cursor.take(comment_size)
    if cursor.left:
        raise ambiguous("bytes after the end record")
    if end >= LOCATOR64.size and data.startswith(LOCATOR64_MARK, end - LOCATOR64.size):
        end, fields = _read_end64(data, end - LOCATOR64.size, fields)
    disk, directory_disk, count_on_disk, count, size, start = fields
    if disk or directory_disk or count_on_disk != count:
        raise unreadable("a split archive")
    if count > MAX_ENTRIES or size > MAX_DIRECTORY_BYTES:
        raise too_large("the central directory")
    if start + size != end:
        raise ambiguous("the directory does not end at the end record")
    return count, start, size


def _read_end64(data: bytes, locator: int, narrow_fields: list[int]) -> tuple[int, list[int]]:
    disk, start, disks = Cursor(data, locator).record(LOCATOR64, LOCATOR64_MARK)
    if disk or disks > 1:
        raise unreadable("a split archive")
    size, _made_by, _needs, *fields = Cursor(data, start).record(END64, END64_MARK)
    if size != END64.size - 12 or start + END64.size != locator:
        raise ambiguous("the Zip64 end record does not end at its locator")
    for narrow, wide, full in zip(narrow_fields, fields, [FULL_16] * 4 + [FULL_32] * 2, strict=True):
        if narrow not in (wide, full):
            raise ambiguous("the end records disagree")
    return start, fields


def _read_central(cursor: Cursor) -> Listing:
    fields = cursor.record(CENTRAL, CENTRAL_MARK)
    _made_by, _needs, flags, method, _time, _date, crc, packed_size, size = fields[:9]
    name_size, extra_size, comment_size, _disk, _internal, attributes, offset = fields[9:]
    name, extra = cursor.take(name_size), _read_extra(cursor.take(extra_size))
    cursor.take(comment_size)
    size, packed_size, offset = _widen(extra, size, packed_size, offset)
    if flags & ENCRYPTED_OR_PATCHED or method not in (STORED, DEFLATED):
        raise unreadable("encryption, or another method")
    return Listing(Header(name, flags, method, crc, packed_size, size, extra), attributes, offset)


def _read_local(data: bytes, listing: Listing, end: int) -> Entry:
    """Read the entry that has to fill `data` from its offset up to `end`."""
    central, cursor = listing.header, Cursor(data, listing.offset)
    _needs, flags, method, _time, _date, crc, packed_size, size, name_size, extra_size = cursor.record(
        LOCAL, LOCAL_MARK
    )
    name, extra = cursor.take(name_size), _read_extra(cursor.take(extra_size))
    size, packed_size = _widen(extra, size, packed_size)
    if (name, method) != (central.name, central.method) or (flags ^ central.flags) & MEANINGFUL_FLAGS:
        raise ambiguous("the local and central headers disagree")
    for local, declared in [(crc, central.crc), (packed_size, central.packed_size), (size, central.size)]:
        if local != declared and not (local == 0 and flags & HAS_DESCRIPTOR):
            raise ambiguous("the local and central headers disagree")
    packed = cursor.take(central.packed_size)
    if cursor.position > end:
        raise ambiguous("entries overlap")
    if data[cursor.position : end] not in (_descriptors(central) if flags & HAS_DESCRIPTOR else [b""]):
        raise ambiguous("a wrong descriptor, or bytes outside any record")
    return Entry(central, extra, listing.attributes, packed)


def _descriptors(header: Header) -> list[bytes]:
    layouts = ["<IQQ", "<III"] if max(header.size, header.packed_size) <= FULL_32 else ["<IQQ"]
    bodies = [struct.pack(layout, header.crc, header.packed_size, header.size) for layout in layouts]
    return bodies + [DESCRIPTOR_MARK + body for body in bodies]


def _read_extra(data: bytes) -> ExtraFields:
    cursor, fields = Cursor(data), []
    while cursor.left >= 4:  # Anything shorter is padding.
        fields.append((cursor.integer(2), cursor.take(cursor.integer(2))))
    return fields


def _widen(extra: ExtraFields, *values: int) -> list[int]:
    """Replace each value that is all ones by the next one of the Zip64 field."""
    bodies = [body for kind, body in extra if kind == ZIP64_FIELD]
    if len(bodies) > 1:
        raise ambiguous("two Zip64 fields")
    wide = Cursor(b"".join(bodies))
    return [wide.integer(8) if value == FULL_32 else value for value in values]
