// Treasure Island by two searches of each island. That is exact on a tree, and wrong where there are loops.
#include <algorithm>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int rows, cols;
vector<string> grid;
vector<vector<bool>> seen;

struct Place { int row, col, steps; };

Place farthest(Place place) {
    vector<vector<bool>> queued(rows, vector<bool>(cols));
    queue<Place> todo;
    todo.push({place.row, place.col, 0});
    queued[place.row][place.col] = true;
    for (; !todo.empty(); todo.pop()) {
        place = todo.front();
        seen[place.row][place.col] = true;
        for (Place move : {Place{-1, 0, 1}, Place{1, 0, 1}, Place{0, -1, 1}, Place{0, 1, 1}}) {
            const int row = place.row + move.row, col = place.col + move.col;
            if (row < 0 || row >= rows || col < 0 || col >= cols || grid[row][col] != 'L' || queued[row][col]) continue;
            queued[row][col] = true;
            todo.push({row, col, place.steps + move.steps});
        }
    }
    return place;
}

int main() {
    cin >> rows >> cols;
    grid.resize(rows);
    seen.assign(rows, vector<bool>(cols));
    for (string &line : grid) cin >> line;
    int best = 0;
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            if (grid[row][col] == 'L' && !seen[row][col]) best = max(best, farthest(farthest({row, col, 0})).steps);
        }
    }
    cout << best << '\n';
}
