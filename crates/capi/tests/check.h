/* What the tests of stacks, leaks and forks start from. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <endomul.h>

#define CHECK(condition) check(condition, #condition)

static void check(int condition, const char *text) {
    if (!condition) {
        fprintf(stderr, "%s failed; the last error is: %s\n", text, endomul_last_error());
        exit(1);
    }
}
