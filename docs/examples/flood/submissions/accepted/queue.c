#include <stdio.h>

#define SIDE 64

/* The board has a border of zeros, and the cell (row, col) is at row * SIDE + col. */
char board[SIDE * SIDE];
int queue[SIDE * SIDE];

int main(void) {
    int rows, cols, length = 0;
    scanf("%d %d", &rows, &cols);
    for (int row = 1; row <= rows; row++) scanf("%s", board + row * SIDE + 1);
    for (int cell = 0; cell < SIDE * SIDE; cell++)
        if (board[cell] == 'S') queue[length++] = cell;
    int steps[] = {1, -1, SIDE, -SIDE};
    for (int done = 0; done < length; done++)
        for (int way = 0; way < 4; way++) {
            int next = queue[done] + steps[way];
            if (board[next] != '.') continue;
            board[next] = '#';
            queue[length++] = next;
        }
    printf("%d\n", length);
    return 0;
}
