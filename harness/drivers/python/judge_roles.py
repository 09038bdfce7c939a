"""One call of a solution or of a kit's function: its arguments in, its encoded answer out."""

from __future__ import annotations

from judge import Choices, Review
from judge_wire import COUNT, Reader, WrongResult, encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def as_in_the_arena(result: Any, kind: str) -> Any:
    """What cannot be converted is left as it is, to be named in the message."""
    if kind.endswith("[]") and hasattr(result, "__iter__") and not isinstance(result, list):
        return tuple(result)
    if kind in ("int", "long"):
        try:
            return int(result)
        except (TypeError, ValueError, OverflowError):
            pass
    return result


class Entry:
    def __init__(self, owner: str, function: str, returns: str, *params: str) -> None:
        self.owner, self.function, self.returns, self.params = owner, function, returns, params

    def call(self, module: Any, reader: Reader) -> bytes:
        if self.owner:
            method = getattr(getattr(module, self.owner)(), self.function)
            result = method(*map(reader.read, self.params))
            return encode(as_in_the_arena(result, self.returns), self.returns)
        answer: bytes = getattr(self, self.function)(getattr(module, self.function), reader)
        return answer

    def validate(self, validator: Any, reader: Reader) -> bytes:
        return encode(validator(*map(reader.read, self.params)), "String")

    def check(self, checker: Any, reader: Reader) -> bytes:
        args = [reader.read(kind) for kind in (*self.params, self.returns)]
        expected = reader.read(self.returns) if reader.read("boolean") else None
        review = Review(reader.read("boolean"))
        data = [encode(checker(*args, expected, review), "String"), bytes([review.is_undecided])]
        for pictures in (review.frames, review.compared):
            data.append(COUNT.pack(len(pictures)))
            for caption, rows, marks in pictures:
                data += encode(caption, "String", "a caption"), encode(rows, "String[]", "a frame")
                data.append(COUNT.pack(len(marks)))
                data += [COUNT.pack(row) + COUNT.pack(column) for row, column in marks]
        return b"".join(data)

    def generate(self, generator: Any, reader: Reader) -> bytes:
        choices = Choices(*map(reader.read, ("rank[]", "rank", "int", "int", "long", "long")))
        args = generator(choices)
        if not isinstance(args, tuple) or len(args) != len(self.params):
            raise WrongResult(f"expected a tuple of {len(self.params)} arguments")
        data = [encode(args[i], kind, f"argument {i + 1}") for i, kind in enumerate(self.params)]
        if reader.read("boolean"):
            data.append(encode(choices.record, "rank[]"))
        return b"".join(data)
