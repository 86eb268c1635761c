#include <stdio.h>

int rows, cols;
char board[64][64];

int flood(int row, int col) {
    if (row < 0 || row >= rows || col < 0 || col >= cols || board[row][col] == '#') return 0;
    board[row][col] = '#';
    return 1 + flood(row + 1, col) + flood(row - 1, col) + flood(row, col + 1) + flood(row, col - 1);
}

int main(void) {
    scanf("%d %d", &rows, &cols);
    for (int row = 0; row < rows; row++) scanf("%s", board[row]);
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++)
            if (board[row][col] == 'S') printf("%d\n", flood(row, col));
    return 0;
}
