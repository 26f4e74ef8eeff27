// Times chosen battles in koth-baseline.c, which on its own plays every start of a pair.
// Each line of input is "first.red second.red gap". The output is a digit for
// each, 0, 1 or 2 if the first mover lost, tied or won, and then the CPU seconds.

#define main baseline_main
#include "koth-baseline.c"
#undef main

#include <time.h>

enum { MAX_BATTLES = 1024 };

int main(void) {
    static Warrior first[MAX_BATTLES], second[MAX_BATTLES];
    static int gaps[MAX_BATTLES];
    static char digits[MAX_BATTLES + 1];
    char paths[2][256];
    int count = 0;
    for (; count < MAX_BATTLES && scanf("%255s %255s %d", paths[0], paths[1], &gaps[count]) == 3; count++) {
        load(paths[0], &first[count]);
        load(paths[1], &second[count]);
    }
    const char digit_of[] = {[LOSS] = '0', [TIE] = '1', [WIN] = '2'};
    const clock_t began = clock();
    for (int i = 0; i < count; i++) digits[i] = digit_of[battle(&first[i], &second[i], gaps[i])];
    printf("%s %f\n", digits, (double)(clock() - began) / CLOCKS_PER_SEC);
}
