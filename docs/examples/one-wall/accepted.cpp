// The fewest steps from S to G, where one wall may be broken; or -1.
#include <iostream>
#include <queue>
#include <string>
#include <tuple>
#include <vector>

int main() {
    int rows, cols;
    std::cin >> rows >> cols;
    std::vector<std::string> grid(rows);
    std::vector<bool> seen(rows * cols * 2);
    std::queue<std::tuple<int, int, int, int>> queue;
    for (int r = 0; r < rows; r++) {
        std::cin >> grid[r];
        for (int c = 0; c < cols; c++)
            if (grid[r][c] == 'S') queue.emplace(r, c, 0, 0);
    }
    for (; !queue.empty(); queue.pop()) {
        int r, c, broken, steps;
        std::tie(r, c, broken, steps) = queue.front();
        if (r < 0 || r >= rows || c < 0 || c >= cols) continue;
        broken += grid[r][c] == '#';
        if (broken > 1 || seen[(r * cols + c) * 2 + broken]) continue;
        seen[(r * cols + c) * 2 + broken] = true;
        if (grid[r][c] == 'G') {
            std::cout << steps << '\n';
            return 0;
        }
        queue.emplace(r + 1, c, broken, steps + 1);
        queue.emplace(r - 1, c, broken, steps + 1);
        queue.emplace(r, c + 1, broken, steps + 1);
        queue.emplace(r, c - 1, broken, steps + 1);
    }
    std::cout << -1 << '\n';
}
