"""Sound bundles, with changes to the zip around them."""

import stat
import struct
import zlib

from verifier.archive import ASI_UNIX_FIELD, DOS_FOLDER, LIBARCHIVE_FIELD, MAX_NAME_BYTES, UNICODE_PATH_FIELD
from verifier.zip_records import DEFLATED, DESCRIPTOR_MARK, END_MARK, STORED, ZIP64_FIELD

from .bundles import ACCEPTED, Agent
from .case import OWNER, RELAY, Case
from .documents import damage
from .zip_writer import Member, extra_field, write_zip

NAMES = [
    *b"/a ../a a/../b a/.. ..a a\\b C:a a\x01 a\x7f a\xc2\x85 a\xff".split(),
    *b"a//b a/./b ././a ./a . ./ .// / ../ a// ./a/".split(),
    *b"code code/ code/main.py ./code/main.py code/main.py/ code/main.py/a CODE/main.py state state/ a/b/".split(),
    *[b"", b"a b ", b"manifest.json", b"manifest.json/", b"n" * MAX_NAME_BYTES, b"n" * (MAX_NAME_BYTES + 1)],
]
COMMENTS = [END_MARK, END_MARK + bytes(18), END_MARK + bytes(30), END_MARK + b"x" * 30, b"x" * 0xFFFF]
FILE_TYPES = [stat.S_IFREG, stat.S_IFLNK, stat.S_IFDIR, stat.S_IFIFO, stat.S_IFCHR, stat.S_IFSOCK, 0]


def zip_case(case: Case) -> None:
    case.operation = "verify_bundle"
    case.arguments |= {"owners": OWNER.key.encode(), "peers": RELAY.key.encode()}
    if case.chance(0.2):
        path = case.pick(ACCEPTED)
        case.note("from", path.name)
        case.arguments["bundle"] = _damage_zip(case, path.read_bytes())
        return
    agent = Agent.sample(case)
    has_lookalike = case.chance(0.1)
    if has_lookalike:
        agent.files["nested"] = _descriptor_lookalike(case)
        agent.sign()
    members = agent.members()
    case.random.shuffle(members)
    _restyle(case, members, stored_and_streamed=has_lookalike and case.chance(0.7))
    zip64, comment = case.note("Zip64 end", case.chance(0.2)), case.pick([b"", b"", b"a comment"])
    # One change at most, so that the code for it is certain.
    change = "none" if has_lookalike else case.pick(["entries"] * 15 + ["bytes"] * 4 + ["comment"])
    if change == "entries":
        case.pick([_add_entry, _add_entry, _set_mode, _add_extra_field, _break_entry, _drop_entry])(case, members)
    elif change == "comment":
        comment = case.choose("comment", COMMENTS)
        case.damaged_zip = True
    data = write_zip(members, zip64, comment)
    case.arguments["bundle"] = _damage_zip(case, data) if change == "bytes" else data


def _restyle(case: Case, members: list[Member], stored_and_streamed: bool) -> None:
    """Write the same files as another zip tool might."""
    method = case.choose("method", [STORED] if stored_and_streamed else [STORED, DEFLATED])
    descriptor = case.choose("descriptor", [b"", DESCRIPTOR_MARK] + ([] if stored_and_streamed else [None, None]))
    zip64, prefix, flags = case.note("Zip64", case.chance(0.2)), case.pick([b"", b"", b"./"]), case.pick([0, 1 << 11])
    for member in members:
        member.method, member.descriptor, member.zip64, member.flags = method, descriptor, zip64, flags
        member.name, member.comment = prefix + member.name, case.pick([b"", b"", b"note"])


def _descriptor_lookalike(case: Case) -> bytes:
    before = case.pick([b"", b"data"])
    crc, size = case.pick([zlib.crc32(before), 7]), case.pick([len(before), 9])
    mark = case.pick([DESCRIPTOR_MARK, DESCRIPTOR_MARK, b""])
    after = case.pick([b"", b"PK\3\4", b"PK\1\2", b"more"])
    return case.note("a file with", before + mark + struct.pack("<III", crc, size, size) + after)


def _add_entry(case: Case, members: list[Member]) -> None:
    member = Member(case.choose("add", NAMES), case.choose("with", [b"", b"", b"x"]), case.pick([STORED, DEFLATED]))
    members.insert(case.random.randint(0, len(members)), member)


def _drop_entry(case: Case, members: list[Member]) -> None:
    case.note("drop", members.pop().name)


def _set_mode(case: Case, members: list[Member]) -> None:
    if case.chance(0.2):
        members.append(Member(case.note("add", b"folder/")))
    member = members[-1]
    member.made_by = case.choose("made on system", [0, 3, 3, 10, 19]) << 8 | 20
    if case.chance(0.2):
        member.attributes = case.choose("DOS attributes", [DOS_FOLDER, 0x01, 0x08, 0x20])
    else:
        member.attributes = (case.choose("file type", FILE_TYPES) | 0o755) << 16


def _add_extra_field(case: Case, members: list[Member]) -> None:
    member, mode = members[0], case.pick(FILE_TYPES[:3]) | 0o644
    crc = zlib.crc32(member.name)
    fields = [
        extra_field(ASI_UNIX_FIELD, struct.pack("<IHIHH", 0, mode, 0, 0, 0)),
        extra_field(LIBARCHIVE_FIELD, struct.pack("<BHHI", 0b111, 0x0314, 0, mode << 16)),
        extra_field(LIBARCHIVE_FIELD, struct.pack("<BI", 0b100, mode << 16)),
        extra_field(UNICODE_PATH_FIELD, struct.pack("<BI", 1, crc) + member.name),
        extra_field(UNICODE_PATH_FIELD, struct.pack("<BI", 1, case.pick([crc, 0])) + b"other"),
        extra_field(0xCAFE, b"unknown") * case.pick([1, 2]),
    ]
    if case.chance(0.3):
        case.damaged_zip = True
        fields = [b"\0", b"\0\0\0", b"\1\2", bytes(5), b"\xfe\xca\x09\0short", extra_field(ZIP64_FIELD, bytes(16))]
        fields += [extra_field(kind, b"\4") for kind in (ASI_UNIX_FIELD, LIBARCHIVE_FIELD, UNICODE_PATH_FIELD)]
    field, where = case.choose("extra field", fields), case.choose("in", ["local", "central", "both"])
    member.local_extra = b"" if where == "central" else field
    member.central_extra = b"" if where == "local" else field


def _break_entry(case: Case, members: list[Member]) -> None:
    case.damaged_zip = True
    member = members[0]
    match case.random.randrange(7):
        case 0:
            member.flags |= 1 << case.choose("flag bit", range(16))
        case 1:
            member.method = case.choose("method", [1, 9, 12, 93, 99])
        case 2:
            member.size_error = case.choose("size off by", [-1, 1, 1 << 20, 1 << 30])
        case 3:
            member.after_stream = case.choose("after the stream", [b"\0", b"hidden"])
        case 4:
            member.after_entry = case.choose("after the entry", [b"\0", bytes(4), bytes(8), DESCRIPTOR_MARK])
        case _:
            name = case.choose("local", ["needs", "flags", "flags", "method", "time", "crc", "packed_size", "size"])
            member.local_overrides[name] = case.choose("=", [0, 1 << case.random.randrange(16)])


def _damage_zip(case: Case, data: bytes) -> bytes:
    case.damaged_zip = True
    if case.chance(0.9):
        return damage(case, data)
    cut = case.random.randrange(len(data))
    shapes = {"cut short": data[:cut], "prefixed": b"#!" + data, "padded": data + b"\0", "twice": data * 2}
    return shapes[case.choose("archive", list(shapes))]
