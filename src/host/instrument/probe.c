// What a schema in C or C++ starts with; schema.rs has the protocol.
#include <stdio.h>

// This is _Exit under a name of our own, as <stdlib.h> would take names that the program may use.
#define GS_QUOTED(text) #text
#define GS_SYMBOL(prefix, name) GS_QUOTED(prefix) #name
__attribute__((noreturn)) extern void gs_exit(int) __asm__(GS_SYMBOL(__USER_LABEL_PREFIX__, _Exit));

static unsigned char gs_on[GS_MUTANTS];
static unsigned long long gs_counts[GS_BLOCKS], gs_steps_left = -1ULL;
static int gs_is_mutated;

#ifdef __linux__
extern int gs_fork(void) __asm__("fork");
extern int gs_waitpid(int, int *, int) __asm__("waitpid");
extern long gs_lseek(int, long, int) __asm__("lseek");

// Returns true in a child, which goes on to be the program, and false in the parent once that has ended.
static int gs_start_turn(void) {
    int status, child = gs_fork();
    if (child == 0) return 1;
    if (child < 0 || gs_waitpid(child, &status, 0) < 0 || gs_lseek(0, 0, SEEK_SET) < 0) gs_exit(2);
    printf("\036gridsmith-turn %d", status != 0);
    fflush(stdout);
    return 0;
}
#else
static int gs_start_turn(void) { gs_exit(2); }
#endif

__attribute__((constructor(101))) static void gs_start(void) {
    // The file is closed before any turn, as a child would move its position.
    static int numbers[2 * GS_MUTANTS];
    int count = 0, first = 0, end;
    FILE *control = fopen("gridsmith.control", "r");
    if (!control || fscanf(control, "%llu", &gs_steps_left) != 1) gs_exit(2);
    while (count < 2 * GS_MUTANTS && fscanf(control, "%d", &numbers[count]) == 1) count++;
    fclose(control);
    for (end = 0; end < count; end++) {
        if (numbers[end] >= 0) continue;
        if (gs_start_turn()) break;
        first = end + 1;
        if (first == count) gs_exit(0);
    }
    for (; first < end; first++) gs_on[numbers[first]] = gs_is_mutated = 1;
}

__attribute__((destructor(101))) static void gs_report(void) {
    // Standard error has no buffer, and would be written once for each number.
    static char text[24 * GS_BLOCKS];
    int block, length = 0;
    if (gs_is_mutated) return;
    for (block = 0; block < GS_BLOCKS; block++) length += sprintf(text + length, ",%llu", gs_counts[block]);
    fprintf(stderr, "\ngridsmith-counts [%s]\n", text + 1);
}

static inline void gs_step(int block) {
    gs_counts[block]++;
    if (gs_steps_left-- == 0) {
        gs_report();
        gs_exit(3);
    }
}

static inline long gs_within(long index, long length) {
    if (index >= length) gs_exit(4);
    return index;
}

static inline void gs_note(int sum, long long value) {
    if (value > (long long)gs_counts[sum]) gs_counts[sum] = value;
}

// A sum may also be a pointer or an iterator.
#ifdef __cplusplus
template <class T> static inline T gs_peak(int, T value) { return value; }
static inline int gs_peak(int sum, int value) { return gs_note(sum, value), value; }
static inline long long gs_peak(int sum, long long value) { return gs_note(sum, value), value; }
#else
#define gs_peak(sum, expression) \
    ({ __auto_type gs_value = (expression); gs_note(sum, _Generic(gs_value, int: gs_value, default: 0)); gs_value; })
#endif
