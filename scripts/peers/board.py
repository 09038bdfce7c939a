"""The method of problems/transform_board_div2.rs, in Python. A cell is row * 100 + column."""


class TransformBoardDiv2:
    def getOperations(self, start: tuple[str, ...], target: tuple[str, ...]) -> list[int]:
        black: set[int] = set()
        spare: list[int] = []
        steps: list[int] = []

        def carry(token: int, goal: int) -> None:
            turn = token // 100 * 100 + goal % 100
            for a, b in [(token, turn), (turn, goal)][:: -1 if turn in black else 1]:
                if a != b:
                    black.discard(a)
                    black.symmetric_difference_update({b})
                    steps.append(a * 10000 + b)

        for row, (have, want) in enumerate(zip(start, target)):
            black.update(row * 100 + column for column, cell in enumerate(have) if cell == "#")
            for column, change in enumerate(zip(have, want)):
                in_reach = sum(token % 100 <= column for token in spare)
                if change == ("#", "."):
                    spare.insert(in_reach, row * 100 + column)
                elif change == (".", "#"):
                    if in_reach == 0:
                        return [-1]
                    carry(spare.pop(in_reach - 1), row * 100 + column)
        if len(spare) % 2:
            return [-1]
        for token in spare:
            carry(token, (len(start) - 1) * 100 + len(start[0]) - 1)
        return steps
