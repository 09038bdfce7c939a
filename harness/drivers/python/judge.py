"""What a checker or a generator written in Python is handed. It mirrors harness/kit."""

from __future__ import annotations

TYPE_CHECKING = False  # Importing `typing` costs as much as starting Python.
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeVar

    T = TypeVar("T")
    Picture = tuple[str, list[str], list[tuple[int, int]]]

MASK = (1 << 64) - 1


class Review:
    def __init__(self, drawing: bool) -> None:
        self.drawing = drawing
        self.is_undecided = False
        self.frames: list[Picture] = []
        self.compared: list[Picture] = []

    def is_drawing(self) -> bool:
        return self.drawing

    def frame(
        self, caption: str, rows: Sequence[str], marks: Sequence[tuple[int, int]] = ()
    ) -> None:
        if self.drawing:
            self.frames.append((caption, list(rows), list(marks)))

    def compare(self, target: Sequence[str], reached: Sequence[str]) -> None:
        if self.drawing:
            self.compared = [("target", list(target), []), ("reached", list(reached), [])]

    def undecided(self) -> str:
        self.is_undecided = True
        return "undecided"


class Choices:
    def __init__(self, replay: Sequence[int], seed: int, bias: int, corner: int) -> None:
        self._replay, self._seed, self._bias, self._corner = replay, seed, bias, corner
        self._state, self._previous = seed, 0
        self.record: list[int] = []

    def integer(self, low: int, high: int) -> int:
        self._previous = self._cornered(low, high, self._uniform(low, high))
        return self._previous

    def length(self, low: int, high: int) -> int:
        bits = self._uniform(2, max((high - low).bit_length(), 1) + 1)
        return self._cornered(low, high, self._uniform(low, min(high, low + (1 << bits) - 1)))

    def pick(self, items: Sequence[T]) -> T:
        return items[self.integer(0, len(items) - 1)]

    def weighted(self, weights: Sequence[int]) -> int:
        ticket, index = self._uniform(0, sum(weights) - 1), 0
        while ticket >= weights[index]:
            ticket -= weights[index]
            index += 1
        index = self._decide(0, len(weights) - 1, index)
        while weights[index] == 0:
            index = (index + 1) % len(weights)
        return index

    def _cornered(self, low: int, high: int, usual: int) -> int:
        roll = self._random()
        if roll % 16 < self._bias:
            corners = (low, high, max(low, min(self._previous, high)))
            usual = corners[self._corner if self._corner < 3 else roll // 16 % 3]
        return self._decide(low, high, usual)

    def _decide(self, low: int, high: int, fresh: int) -> int:
        simplest = max(low, min(0, high))
        above, rank = high - simplest, 0
        if len(self.record) < len(self._replay):
            rank = min(self._replay[len(self.record)], high - low)
        elif self._seed != 0:
            rank = fresh - simplest if fresh >= simplest else above + simplest - fresh
        self.record.append(rank)
        return simplest + rank if rank <= above else simplest - (rank - above)

    def _uniform(self, low: int, high: int) -> int:
        if low > high:
            raise ValueError(f"nothing to choose from {low} to {high}")
        return low + (self._random() * (high - low + 1) >> 64)

    def _random(self) -> int:
        mixed = self._state = (self._state + 0x9E3779B97F4A7C15) & MASK
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & MASK
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & MASK
        return mixed ^ mixed >> 31
