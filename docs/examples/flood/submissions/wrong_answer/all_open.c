#include <stdio.h>

/* It takes every open cell to be within reach. */
int main(void) {
    int cells = 0;
    for (int symbol = getchar(); symbol != EOF; symbol = getchar()) cells += symbol == '.' || symbol == 'S';
    printf("%d\n", cells);
    return 0;
}
