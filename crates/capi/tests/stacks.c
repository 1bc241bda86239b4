/* Every call runs on a thread of 64 KiB. The arguments are curves: names, or paths of files. */
#define _DEFAULT_SOURCE
#include <sys/wait.h>
#include <unistd.h>

#include "calls.h"

static void *every_call(void *name) {
    static struct job job;
    static const size_t counts[] = {1, 9, 70, MOST_POINTS};
    for (size_t threads = 1; threads <= 2; threads++) {
        for (uint32_t flags = 0; flags <= ENDOMUL_VARTIME; flags += ENDOMUL_VARTIME) {
            endomul_curve *curve;
            CHECK(!(strchr(name, '/') ? endomul_curve_from_file : endomul_curve_named)(
                &curve, name, flags | ENDOMUL_SCALARS_BE, threads));
            /* Other threads do a parallel call's work, so a short one shows all there is. */
            size_t lengths = threads == 1 ? 4 : 2;
            prepare(&job, curve, counts[lengths - 1]);
            for (size_t i = 0; i < lengths; i++) {
                job.count = counts[i];
                for (enum call call = 0; call < CALLS; call++) check(runs(&job, call), call_names[call]);
            }
            finish(&job);
        }
    }
    return NULL;
}

int main(int argc, char **argv) {
    int failed = 0;
    CHECK(argc > 1);
    for (int i = 1; i < argc; i++) {
        int status;
        pid_t child = fork();
        if (child == 0) {
            pthread_t thread;
            pthread_attr_t small;
            CHECK(!pthread_attr_init(&small) && !pthread_attr_setstacksize(&small, 64 << 10));
            CHECK(!pthread_create(&thread, &small, every_call, argv[i]) && !pthread_join(thread, NULL));
            _exit(0);
        }
        CHECK(waitpid(child, &status, 0) == child);
        if (status) fprintf(stderr, "%s: a call failed on 64 KiB, with status %d\n", argv[i], status), failed = 1;
    }
    return failed;
}
