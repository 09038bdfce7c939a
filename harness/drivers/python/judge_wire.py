"""Values to and from bytes. Types go by their Java names."""

from __future__ import annotations

from struct import Struct, error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NUMBERS = {
    "int": Struct("<i"),
    "long": Struct("<q"),
    "rank": Struct("<Q"),
    "double": Struct("<d"),
    "boolean": Struct("<?"),
}
RANGES = {"int": 1 << 31, "long": 1 << 63}
ACCEPTED: dict[str, type] = {
    "boolean": bool,
    "char": str,
    "String": str,
}
PLAIN = {"int": int, "long": int, "rank": int, "double": float, "boolean": bool}
COUNT = NUMBERS["int"]
LONGEST_REPLY = 17 << 20  # Past any answer that the judge takes.


class WrongResult(Exception):
    pass


class Reader:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def read(self, kind: str) -> Any:
        if number := NUMBERS.get(kind):
            self.at += number.size
            return number.unpack_from(self.data, self.at - number.size)[0]
        count = self.read("int")
        if kind == "char":
            return chr(count)
        if kind == "String":
            self.at += count
            return self.data[self.at - count : self.at].decode(errors="replace")
        if item := NUMBERS.get(kind[:-2]):
            start, self.at = self.at, self.at + count * item.size
            return Struct(f"<{count}{item.format[1]}").unpack_from(self.data, start)
        return tuple([self.read(kind[:-2]) for _ in range(count)])


def encode(value: Any, kind: str, name: str = "the result") -> bytes:
    if kind.endswith("[]"):
        if not isinstance(value, (tuple, list)):
            raise mismatch(value, f"{kind}, as a tuple or a list", name)
        if packed := pack_plain(value, kind[:-2]):
            return packed
        data, name = bytearray(COUNT.pack(len(value))), f"an element of {name}"
        for item in value:
            data += encode(item, kind[:-2], name)
            if len(data) > LONGEST_REPLY:
                break
        return bytes(data)
    if not fits(value, kind):
        raise mismatch(value, kind, name)
    if kind == "String":
        text: bytes = value.encode(errors="replace")
        return COUNT.pack(len(text)) + text
    if kind == "char":
        if len(value) != 1:
            raise mismatch(value, "one character", name)
        return COUNT.pack(ord(value))
    if kind in RANGES and not -RANGES[kind] <= value < RANGES[kind]:
        bits = int(value).bit_length()
        number = value if bits < 200 else f"a {bits}-bit number"
        raise WrongResult(f"{name} is {number}, which is out of range for {kind}")
    return NUMBERS[kind].pack(value)


def pack_plain(items: Any, kind: str) -> bytes | None:
    """All at once where nothing is amiss, as the time that this takes is the solution's."""
    if kind not in PLAIN or set(map(type, items)) != {PLAIN[kind]}:
        return None
    kept = items[: LONGEST_REPLY // NUMBERS[kind].size]
    try:
        return COUNT.pack(len(items)) + Struct(f"<{len(kept)}{NUMBERS[kind].format[1]}").pack(*kept)
    except error:
        return None


def fits(value: object, kind: str) -> bool:
    if kind in ACCEPTED:
        return isinstance(value, ACCEPTED[kind])
    return hasattr(value, "__float__" if kind == "double" else "__index__")


def mismatch(value: object, wanted: str, name: str) -> WrongResult:
    found = "None" if value is None else f"the {type(value).__name__} {value!r:.40}"
    return WrongResult(f"wrong type: {name} is {found}, expected {wanted}")
