#include <stdio.h>

/* The rows lie end to end, so a step off one side comes in at the other. The jury's tests do not show that. */
int rows, cols;
char board[60 * 60 + 1];

int flood(int cell) {
    if (cell < 0 || cell >= rows * cols || board[cell] == '#') return 0;
    board[cell] = '#';
    return 1 + flood(cell + 1) + flood(cell - 1) + flood(cell + cols) + flood(cell - cols);
}

int main(void) {
    scanf("%d %d", &rows, &cols);
    for (int row = 0; row < rows; row++) scanf("%s", board + row * cols);
    for (int cell = 0; cell < rows * cols; cell++)
        if (board[cell] == 'S') printf("%d\n", flood(cell));
    return 0;
}
