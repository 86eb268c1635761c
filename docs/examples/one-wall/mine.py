"""The fewest steps from S to G, where one wall may be broken. It has one mistake."""

from collections import deque


def fewest_steps(grid: list[str]) -> int:
    start = next((r, row.index("S")) for r, row in enumerate(grid) if "S" in row)
    queue = deque([(*start, 0, 0)])
    least_broken = {start: 0}
    while queue:
        r, c, broken, steps = queue.popleft()
        if grid[r][c] == "G":
            return steps
        for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= y < len(grid) and 0 <= x < len(grid[0]):
                now_broken = broken + (grid[y][x] == "#")
                if now_broken < least_broken.get((y, x), 2):
                    least_broken[y, x] = 0
                    queue.append((y, x, now_broken, steps + 1))
    return -1


rows, _ = map(int, input().split())
print(fewest_steps([input() for _ in range(rows)]))
