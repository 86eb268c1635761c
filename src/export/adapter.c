/* Added by gridsmith, for Linux with glibc. The judge passes the input, the answer and the output, in that order.
   This hands them to the checker below as it expects them, and translates its exit status. */
#include <stdio.h>
#include <stdlib.h>

/* SETTINGS */

/* Under another name, as <unistd.h> could clash with the checker's own. */
int gridsmith_copy_descriptor(int, int) __asm__("dup2");

static void gridsmith_after(int status, void *unused) {
    const int is_right = status == (GRIDSMITH_IS_KATTIS ? 42 : 0);
    const int is_wrong = GRIDSMITH_IS_KATTIS ? status == 43 : status == 1 || status == 2 || status == 4 || status == 7 || status == 8;
    (void)unused;
    fflush(NULL);
    if (GRIDSMITH_PRINTS_SCORE && (is_right || is_wrong)) {
        dprintf(8, is_right ? "1.0\n" : "0.0\n");
        dprintf(9, is_right ? "translate:success\n" : "translate:wrong\n");
        _Exit(0);
    }
    _Exit(is_right ? 0 : is_wrong ? 1 : 3);
}

__attribute__((constructor(101))) static void gridsmith_before(int argc, char **argv) {
    static char here[] = "./";
    char *output;
    if (argc < 4) _Exit(3);
    output = argv[3];
    if (GRIDSMITH_IS_KATTIS) {
        argv[3] = here;
        if (!freopen(output, "r", stdin)) _Exit(3);
    } else {
        argv[3] = argv[2];
        argv[2] = output;
    }
    if (GRIDSMITH_PRINTS_SCORE) {
        /* Contestants would see what the checker says. */
        gridsmith_copy_descriptor(1, 8);
        gridsmith_copy_descriptor(2, 9);
        if (!freopen("/dev/null", "w", stdout) || !freopen("/dev/null", "w", stderr)) _Exit(3);
    }
    on_exit(gridsmith_after, NULL);
}
