// Four plain problems, solved tightly: a reader on getchar_unlocked, a flat queue and a border of walls.
// The argument names the problem.
#include <cstdio>
#include <cstring>

const int WIDTH = 1002, STEPS[] = {-1, 1, -WIDTH, WIDTH};
int rows, cols, head, tail, waiting[WIDTH * WIDTH], steps[WIDTH * WIDTH];
bool is_free[WIDTH * WIDTH];

static int symbol() {
    int c;
    while ((c = getchar_unlocked()) <= ' ' && c != EOF) {}
    return c;
}

static int integer() {
    int c = symbol(), sign = 1, value = 0;
    if (c == '-') sign = -1, c = getchar_unlocked();
    for (; c >= '0'; c = getchar_unlocked()) value = 10 * value + c - '0';
    return sign * value;
}

static void print(int value, char after) {
    char digits[12];
    int count = 0;
    if (value < 0) putchar_unlocked('-'), value = -value;
    do digits[count++] = '0' + value % 10;
    while (value /= 10);
    while (count) putchar_unlocked(digits[--count]);
    putchar_unlocked(after);
}

template <class Visit> static void each_cell(Visit visit) {
    for (int row = 1; row <= rows; row++)
        for (int col = 1; col <= cols; col++) visit(row * WIDTH + col);
}

// Reads the cells, and returns the number that are open.
template <class Read> static int read_cells(Read read, int open, int source) {
    int count = 0;
    each_cell([&](int cell) {
        const int value = read();
        count += is_free[cell] = value == open;
        if (value == source) waiting[tail++] = cell;
    });
    return count;
}

template <bool MAPS> static int spread() {
    int depth = -1;
    for (; head < tail; depth++) {
        for (const int end = tail; head < end; head++) {
            if (MAPS) steps[waiting[head]] = depth + 1;
            for (const int step : STEPS)
                if (is_free[waiting[head] + step]) is_free[waiting[tail++] = waiting[head] + step] = false;
        }
    }
    return depth;
}

int main(int, char **argv) {
    rows = integer(), cols = integer();
    if (!strcmp(argv[1], "tomato")) {
        const int first = rows;
        rows = cols, cols = first;
        const int open = read_cells(integer, 0, 1), sources = tail, depth = spread<false>();
        print(tail - sources == open ? depth : -1, '\n');
    } else if (!strcmp(argv[1], "darker-and-darker")) {
        read_cells(symbol, '.', '#');
        print(spread<false>(), '\n');
    } else if (!strcmp(argv[1], "counting-rooms")) {
        int rooms = 0;
        read_cells(symbol, '.', 0);
        each_cell([&](int cell) {
            if (!is_free[cell]) return;
            head = 0, tail = 1, rooms++;
            is_free[waiting[0] = cell] = false;
            spread<false>();
        });
        print(rooms, '\n');
    } else {
        read_cells(integer, 1, 2);
        spread<true>();
        each_cell([](int cell) { print(is_free[cell] ? -1 : steps[cell], cell % WIDTH == cols ? '\n' : ' '); });
    }
}
