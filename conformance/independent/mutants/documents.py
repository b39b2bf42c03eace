"""Changes to any JSON document or key list, in its structure and in its text."""

import codecs
import copy
import struct
from collections.abc import Iterator

from verifier.jsontext import MAX_DEPTH, Json, Number, Object, write

from . import values
from .case import SIGNERS, Case, Signer

FRAGMENTS = [
    *['"x":1,"x":1', r'"x":1,"\u0078":1', '"x":NaN', '"x":-Infinity', '"x":1e999', '"x":01', '"x":1.', '"x":+1'],
    *[r'"x":"\ud83e"', r'"\udd80":1', r'"x":"\ud83e\udd80"', r'"x":"\/\u00E9"', r'"x":"\x"', '"x":"\t"', '"x":[1,]'],
    *['"x":' + "9" * 4300, '"x":' + "9" * 4301, '"x":0.' + "1" * 5000, '/**/"x":1', '\f"x":1', ' \r\n\t"x" : 1'],
]
ENCODINGS = [
    *[(b"", "utf-16-le"), (b"", "utf-16-be"), (codecs.BOM_UTF16_LE, "utf-16-le"), (codecs.BOM_UTF16_BE, "utf-16-be")],
    *[(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF8 * 2, "utf-8"), (codecs.BOM_UTF32_LE, "utf-32-le")],
]


def edit(case: Case, document: Object, counts: tuple[int, ...]) -> None:
    """Make one of `counts` changes to the structure."""
    for _ in range(case.pick(counts)):
        if members := list(_members(document, "")):
            _edit_member(case, *case.pick(members))


def serialise(case: Case, document: Object, risk: float, limit: int | None = None) -> bytes:
    """Write the document. With probability `risk`, in an odd or broken way, or padded to about `limit` bytes."""
    text = write(document)
    if not case.chance(risk):
        return text.encode()
    match case.random.randrange(9):
        case 0 | 1:
            return ("{" + case.choose("insert", FRAGMENTS) + "," + text[1:]).encode()
        case 2 | 3:
            return encode(case, text)
        case 4:
            return (case.choose("wrap", ["[%s]", "%s{}", "%s\0", " \r\n%s\n", "%s,", "%.0s", "%.50s"]) % text).encode()
        case 5 if limit:
            return text.encode().ljust(case.choose("pad to", [limit, limit + 1]))
    return damage(case, text.encode())


def encode(case: Case, text: str) -> bytes:
    mark, encoding = case.choose("encode as", ENCODINGS)
    return mark + text.encode(encoding)


def damage(case: Case, data: bytes) -> bytes:
    at = case.random.randrange(len(data))
    flipped = bytes([data[at] ^ 1 << case.random.randrange(8)])
    new = case.pick([flipped] * 5 + [b"", b"\0", b"\xff", case.random.randbytes(1) + data[at : at + 1]])
    case.note(f"byte {at} of {len(data)} becomes", new)
    return data[:at] + new + data[at + 1 :]


def key_list(case: Case, usual: Signer) -> bytes:
    if case.chance(0.85):
        return f"{usual.key}\n".encode()
    forms = ["{}", "{}", "{}", "revoked {}", " {}\t# ours", "{}#x", "# {}", "revoked\t{} # lost", ""]
    forms += ["{} x", "{}0", "REVOKED {}"] if case.chance(0.1) else []
    keys = [case.pick([signer.key, signer.key.upper()]) for signer in case.random.choices([usual, *SIGNERS], k=3)]
    lines = case.choose("line end", ["\n", "\r\n", "\r"]).join(case.pick(forms).format(key) for key in keys)
    case.note("key list", [line[:24] for line in lines.splitlines()])
    return encode(case, lines) if case.chance(0.2) else lines.encode()


def _members(parent: Object, path: str) -> Iterator[tuple[Object, str, str]]:
    for name, value in parent.items():
        yield parent, name, path
        if isinstance(value, dict):
            yield from _members(value, f"{path}{name}.")


def _edit_member(case: Case, parent: Object, name: str, path: str) -> None:
    match case.random.randrange(10):
        case 0:
            del parent[name]
            case.note("delete", path + name)
            return
        case 1 | 2:
            name, value = case.pick(values.NAMES), _any_value(case, level=path.count(".") + 1)
        case 3:
            value = case.pick(values.OTHER_TYPES)
        case _:
            value = _neighbour(case, name, parent[name])
    parent[name] = copy.deepcopy(value)
    case.note(f"{path}{name!a} =", write(value))


def _neighbour(case: Case, name: str, old: Json) -> Json:
    """A value that the field's rule has to look at closely."""
    fitting = [value for ending, pool in values.BY_NAME.items() if name.lower().endswith(ending) for value in pool]
    if fitting and case.chance(0.7):
        return case.pick(fitting)
    match old:
        case bool():
            return not old
        case Number():
            return case.pick(values.NUMBERS)
        case list():
            return [*old, case.pick(values.OTHER_TYPES + values.TEXTS)]
        case str() if case.chance(0.4):
            return case.pick([old.upper(), old[:8] + old[8:].upper(), old[:-1], old[:-1] + "0", old + "\n", " " + old])
    return case.pick(case.pick([values.TEXTS, values.TEXTS, values.SCANNED_TEXTS]))


def _any_value(case: Case, level: int) -> Json:
    match case.random.randrange(8):
        case 0:
            nested: Json = []
            for _ in range(MAX_DEPTH - level - case.pick([0, 1])):
                nested = [nested]
            return nested
        case 1:
            # With one bit of the exponent clear, the double is finite.
            bits = case.random.getrandbits(64) & ~(1 << case.random.randrange(52, 63))
            return Number(f"{struct.unpack('<d', bits.to_bytes(8, 'little'))[0]:.17e}")
        case 2:
            return [{name: case.pick(values.NUMBERS) for name in case.random.sample(values.NAMES, 3)}]
        case 3 | 4:
            setting = case.pick(["{}", "{}", "{}", "x {}", "é{}", "x\xa0{}", "{}\n", "{}é"])
            return setting.format(case.pick(values.SCANNED_TEXTS))
    return case.pick(values.NUMBERS + values.TEXTS + values.OTHER_TYPES)
