class Solution {
public:
    int largestIsland(vector<vector<char>>& grid) {
        int best = 0;
        for (int r = 0; r < (int)grid.size(); r++) {
            for (int c = 0; c < (int)grid[0].size(); c++) best = max(best, sink(grid, r, c));
        }
        return best;
    }

private:
    int sink(vector<vector<char>>& grid, int r, int c) {
        if (r < 0 || c < 0 || r >= (int)grid.size() || c >= (int)grid[0].size() || grid[r][c] != '1') return 0;
        grid[r][c] = '0';
        return 1 + sink(grid, r + 1, c) + sink(grid, r - 1, c) + sink(grid, r, c + 1) + sink(grid, r, c - 1);
    }
};
