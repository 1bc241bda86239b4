/* A fork during another thread's first calls leaves a child that can work. The argument is a curve
 * file. This program replaces malloc, to stop that thread at its n-th allocation for the fork. */
#define _DEFAULT_SOURCE
#include <semaphore.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

void *__libc_malloc(size_t size);

static __thread unsigned long countdown;
static sem_t stopped, forked;
static int is_over;

void *malloc(size_t size) {
    if (countdown && !--countdown) sem_post(&stopped), sem_wait(&forked);
    return __libc_malloc(size);
}

enum stage { FIRST_PRODUCT, FIRST_THREADS, FIRST_LOAD, STAGES };

static const char *const stage_names[STAGES] = {"mul_base", "threaded batch", "curve_from_file"};
static const char *file;
static enum stage stage;
static unsigned long moment;

static void work(void) {
    /* The compressed generator of secp256k1 starts so. */
    uint8_t one = 1, points[2 * 33], start[] = {0x02, 0x79, 0xbe, 0x66};
    endomul_status statuses[2];
    endomul_curve *curve;
    if (stage == FIRST_LOAD) {
        CHECK(!endomul_curve_from_file(&curve, file, ENDOMUL_SCALARS_BE, 1));
    } else {
        CHECK(!endomul_curve_named(&curve, "secp256k1", ENDOMUL_SCALARS_BE, stage == FIRST_THREADS ? 2 : 1));
        if (stage == FIRST_PRODUCT) {
            CHECK(!endomul_mul_base(curve, points, 33, &one, 1) && !memcmp(points, start, sizeof start));
        } else {
            /* 02, then x = 1. */
            memset(points, 0, sizeof points);
            points[0] = points[33] = 2, points[32] = points[65] = 1;
            CHECK(!endomul_mul_batch(curve, points, sizeof points, statuses, &one, 1, points, 33, 2));
            CHECK(points[33] == 2 && points[65] == 1);
        }
    }
    endomul_curve_free(curve);
}

static void *interrupted(void *unused) {
    countdown = moment;
    work();
    is_over = countdown != 0, countdown = 0;
    if (is_over) sem_post(&stopped);
    return unused;
}

static int outcome(pid_t child) {
    int status;
    CHECK(waitpid(child, &status, 0) == child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

/* In a process that has not used the library: 0 if the child worked, 2 if the work ended first. */
static int trial(void) {
    pthread_t thread;
    CHECK(!sem_init(&stopped, 0, 0) && !sem_init(&forked, 0, 0));
    CHECK(!pthread_create(&thread, NULL, interrupted, NULL) && !sem_wait(&stopped));
    if (is_over) return 2;
    pid_t child = fork();
    if (child == 0) {
        alarm(60); /* Only ends a child that hangs. */
        work();
        _exit(0);
    }
    CHECK(!sem_post(&forked) && !pthread_join(thread, NULL));
    return outcome(child);
}

static int failed;

/* Whether the work has an n-th allocation. A fork there must leave a child that works. */
static int forks_at(unsigned long n) {
    moment = n;
    pid_t child = fork();
    if (child == 0) _exit(trial());
    int result = outcome(child);
    if (result == 1) fprintf(stderr, "a child failed: allocation %lu of the first %s\n", n, stage_names[stage]), failed = 1;
    return result != 2;
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    file = argv[1];
    for (stage = 0; stage < STAGES && !failed; stage++) {
        /* A load allocates millions of times, so take samples, and then the first and last ones. */
        unsigned long last = 1, over;
        CHECK(forks_at(last));
        for (over = 4; !failed && forks_at(over); over *= 4) last = over;
        while (!failed && last + 1 < over) {
            unsigned long middle = (last + over) / 2;
            *(forks_at(middle) ? &last : &over) = middle;
        }
        for (unsigned long n = 2; n <= last && !failed; n++) {
            if (n <= (stage == FIRST_LOAD ? 8 : 200) || n + 8 > last) forks_at(n);
        }
    }
    return failed;
}
