/* A call leaves nothing that depends on its secret: not the scalar, a part, a digit or a product.
 * The arguments are curves. This program replaces free and realloc, to see each block that is given
 * up, and pthread_create, to own each thread's stack.
 *
 * Two searches run. One looks for 8 bytes of a scalar or of a result, in either byte order. The
 * other knows no form of the secret: it makes the same call with two secrets, in two copies of one
 * process, and compares all that was left. Random blinding differs too, and so must be wiped too. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "calls.h"

enum { STACK = 2 << 20, STACKS = 5, FREED = 64 << 20, COUNT = MOST_POINTS };

/* What a call left. */
struct remains {
    uint8_t stacks[STACKS][STACK], freed[FREED], out[MOST_POINTS * MOST_BYTES];
    size_t freed_size;
};

static struct remains *remains;
static uint8_t (*stacks)[STACK];
static int is_watching, thread_count;
static struct job job;
static enum call call;

void __libc_free(void *block);

void free(void *block) {
    if (block && is_watching) {
        size_t size = malloc_usable_size(block);
        size_t start = __atomic_fetch_add(&remains->freed_size, size, __ATOMIC_RELAXED);
        if (start + size > FREED) abort();
        memcpy(remains->freed + start, block, size);
    }
    __libc_free(block);
}

/* It always moves the block, as the real one may. */
void *realloc(void *block, size_t size) {
    void *moved = malloc(size);
    if (block && moved) {
        size_t old = malloc_usable_size(block);
        memcpy(moved, block, old < size ? old : size);
        free(block);
    }
    return moved;
}

int pthread_create(pthread_t *thread, const pthread_attr_t *given, void *(*start)(void *), void *argument) {
    int (*real)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
    pthread_attr_t own;
    *(void **)&real = dlsym(RTLD_NEXT, "pthread_create");
    if (!is_watching) return real(thread, given, start, argument);
    CHECK(thread_count < STACKS && !pthread_attr_init(&own));
    CHECK(!pthread_attr_setstack(&own, stacks[thread_count++], STACK));
    return real(thread, &own, start, argument);
}

static void *caller(void *unused) {
    /* The thread's end then overwrites this gap, and not what the call left. */
    volatile uint8_t gap[16 << 10];
    gap[0] = 0;
    CHECK(runs(&job, call));
    return gap[0] ? NULL : unused;
}

/* Makes the call in a copy of this process, with the keys' bits flipped where `flips` has a 1. */
static void observe(struct remains *into, uint8_t flips) {
    int status;
    pid_t child = fork();
    if (child == 0) {
        pthread_t thread;
        for (size_t i = 0; i < sizeof job.keys; i++) job.keys[i] ^= flips;
        remains = into, remains->freed_size = 0, is_watching = 1;
        CHECK(!pthread_create(&thread, NULL, caller, NULL) && !pthread_join(thread, NULL));
        is_watching = 0;
        memcpy(remains->stacks, stacks, sizeof remains->stacks);
        memcpy(remains->out, job.out, sizeof job.out);
        _exit(0);
    }
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static int compare(const void *a, const void *b) {
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

static uint64_t needles[4 * MOST_POINTS * MOST_BYTES];
static size_t needle_count;

/* Short encodings and unused room are zeros, so only windows without a zero byte count. */
static void add_needles(const uint8_t *bytes, size_t len) {
    for (size_t i = 0; i + 8 <= len; i++) {
        uint64_t word;
        if (memchr(bytes + i, 0, 8)) continue;
        memcpy(&word, bytes + i, 8);
        needles[needle_count++] = word, needles[needle_count++] = __builtin_bswap64(word);
    }
    qsort(needles, needle_count, 8, compare);
}

static size_t copies(const uint8_t *bytes, size_t len) {
    size_t found = 0;
    for (size_t i = 0; i + 8 <= len; i++) {
        uint64_t word;
        memcpy(&word, bytes + i, 8);
        found += word && bsearch(&word, needles, needle_count, 8, compare);
    }
    return found;
}

static size_t differences(const uint8_t *a, const uint8_t *b, size_t len) {
    size_t found = 0;
    for (size_t i = 0; i < len; i++) found += a[i] != b[i];
    return found;
}

static void *mapped(size_t size, int sharing) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);
    CHECK(memory != MAP_FAILED);
    return memory;
}

static int is_clean(const char *name, size_t threads, struct remains *a, struct remains *b) {
    size_t found[4] = {0};
    observe(a, 0);
    /* Several threads do not run the same way twice. */
    if (threads == 1) observe(b, 0x5a);
    needle_count = 0;
    add_needles(job.keys, job.count * job.key_size);
    add_needles(a->out, job.count * job.size);
    CHECK(copies(job.keys, job.key_size) > 0);
    found[0] = copies(a->stacks[0], sizeof a->stacks), found[1] = copies(a->freed, a->freed_size);
    if (threads == 1) {
        /* The top of a stack holds the thread's identity, and the gap. */
        size_t used = STACK - (16 << 10);
        CHECK(a->freed_size == b->freed_size);
        found[2] = differences(a->stacks[0], b->stacks[0], used);
        found[3] = differences(a->freed, b->freed, a->freed_size);
    }
    if (!(found[0] | found[1] | found[2] | found[3])) return 1;
    fprintf(stderr, "%s, %s, %zu threads: %zu copies on stacks, %zu in freed blocks; %zu bytes of the stack and %zu freed ones vary\n",
            name, call_names[call], threads, found[0], found[1], found[2], found[3]);
    return 0;
}

int main(int argc, char **argv) {
    struct remains *a = mapped(sizeof *a, MAP_SHARED), *b = mapped(sizeof *b, MAP_SHARED);
    int failed = 0;
    CHECK(argc > 1);
    stacks = mapped(sizeof a->stacks, MAP_PRIVATE);
    for (int i = 1; i < argc; i++) {
        for (size_t threads = 1; threads <= 2; threads++) {
            endomul_curve *curve;
            /* The subgroup test of a long list sees no secret, but its random sums differ in each run. */
            uint32_t flags = ENDOMUL_SCALARS_BE | ENDOMUL_UNCOMPRESSED | ENDOMUL_TRUSTED_POINTS;
            CHECK(!endomul_curve_named(&curve, argv[i], flags, threads));
            prepare(&job, curve, COUNT);
            for (call = threads == 1 ? MUL : MUL_BATCH; call < CALLS; call++) failed |= !is_clean(argv[i], threads, a, b);
            finish(&job);
        }
    }
    return failed;
}
