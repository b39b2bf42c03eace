"""A zip writer that writes whatever it is told to."""

import struct
import zlib
from dataclasses import dataclass, field

from verifier import zip_records as records
from verifier.zip_records import DEFLATED, FULL_16, FULL_32, HAS_DESCRIPTOR, ZIP64_FIELD


@dataclass
class Member:
    name: bytes
    content: bytes = b""
    method: int = DEFLATED
    flags: int = 0
    made_by: int = 0x0314
    attributes: int = 0
    zip64: bool = False
    # The descriptor's signature, which may be empty. None for no descriptor.
    descriptor: bytes | None = None
    local_extra: bytes = b""
    central_extra: bytes = b""
    comment: bytes = b""
    after_stream: bytes = b""
    after_entry: bytes = b""
    size_error: int = 0
    crc_error: int = 0
    local_overrides: dict[str, int] = field(default_factory=dict)


def extra_field(kind: int, body: bytes) -> bytes:
    return struct.pack("<HH", kind, len(body)) + body


def write_zip(members: list[Member], zip64: bool = False, comment: bytes = b"") -> bytes:
    body = directory = b""
    for member in members:
        entry, listing = _write_member(member, offset=len(body))
        body, directory = body + entry, directory + listing
    totals = [len(members), len(members), len(directory), len(body)]
    end = b""
    if zip64:
        end += records.END64.pack(records.END64_MARK, records.END64.size - 12, 45, 45, 0, 0, *totals)
        end += records.LOCATOR64.pack(records.LOCATOR64_MARK, 0, len(body + directory), 1)
        totals = [FULL_16, FULL_16, FULL_32, FULL_32]
    return body + directory + end + records.END.pack(records.END_MARK, 0, 0, *totals, len(comment)) + comment


def _write_member(member: Member, offset: int) -> tuple[bytes, bytes]:
    packed = (_deflate(member.content) if member.method == DEFLATED else member.content) + member.after_stream
    crc, size = zlib.crc32(member.content) ^ member.crc_error, max(0, len(member.content) + member.size_error)
    flags = member.flags | (0 if member.descriptor is None else HAS_DESCRIPTOR)
    central = {"needs": 20, "flags": flags, "method": member.method, "time": 0, "date": 33}
    central |= {"crc": crc, "packed_size": len(packed), "size": size}
    local, descriptor = dict(central), b""
    if member.descriptor is not None:
        local |= {"crc": 0, "packed_size": 0, "size": 0}
        descriptor = member.descriptor + struct.pack("<IQQ" if member.zip64 else "<III", crc, len(packed), size)
    local_extra, central_extra = member.local_extra, member.central_extra
    if member.zip64:
        local_extra, central_extra = _widen(local) + local_extra, _widen(central) + central_extra
    local |= member.local_overrides

    entry = records.LOCAL.pack(records.LOCAL_MARK, *local.values(), len(member.name), len(local_extra))
    entry += member.name + local_extra + packed + descriptor + member.after_entry
    lengths = len(member.name), len(central_extra), len(member.comment)
    listing = records.CENTRAL.pack(
        records.CENTRAL_MARK, member.made_by, *central.values(), *lengths, 0, 0, member.attributes, offset
    )
    return entry, listing + member.name + central_extra + member.comment


def _widen(header: dict[str, int]) -> bytes:
    """Move the header's sizes into a Zip64 field."""
    sizes = struct.pack("<QQ", header["size"], header["packed_size"])
    header |= {"size": FULL_32, "packed_size": FULL_32}
    return extra_field(ZIP64_FIELD, sizes)


def _deflate(content: bytes) -> bytes:
    stream = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    return stream.compress(content) + stream.flush()
