/* Each call that takes a secret, on the same inputs. */
#include "check.h"

enum { MOST_POINTS = 600, MOST_BYTES = 192 };

enum call { MUL, MUL_BASE, TABLE_MUL, MUL_BATCH, MUL_EACH, TABLE_MUL_EACH, SCALAR_MUL, SCALAR_INVERT, HASH_BATCH, MUL_DOUBLE, MSM, BASES_MSM, CALLS };

static const char *const call_names[CALLS] = {
    "mul", "mul_base", "table_mul", "mul_batch", "mul_each", "table_mul_each",
    "scalar_mul", "scalar_invert", "hash_batch", "mul_double", "msm", "bases_msm",
};

struct job {
    endomul_curve *curve;
    endomul_table *table;
    size_t size, key_size, count;
    uint8_t keys[MOST_POINTS * MOST_BYTES], points[MOST_POINTS * MOST_BYTES], out[MOST_POINTS * MOST_BYTES];
    endomul_status statuses[MOST_POINTS];
};

/* Gives the job keys that are below the order, and the points 2G, 3G and so on. */
static void prepare(struct job *job, endomul_curve *curve, size_t count) {
    static uint64_t state = 1;
    job->curve = curve, job->count = count;
    CHECK(!endomul_curve_sizes(curve, &job->size, &job->key_size));
    CHECK(job->size <= MOST_BYTES && count <= MOST_POINTS);
    job->key_size--;
    for (size_t i = 0; i < count * job->key_size; i++) {
        state = state * 6364136223846793005u + 1442695040888963407u;
        job->keys[i] = (uint8_t)(state >> 56);
    }
    for (size_t i = 0; i < count; i++) {
        uint8_t k[2] = {(uint8_t)((i + 2) >> 8), (uint8_t)(i + 2)};
        CHECK(!endomul_mul_base(curve, job->points + i * job->size, job->size, k, sizeof k));
    }
    CHECK(!endomul_table_new(&job->table, curve, job->points, job->size, 0));
}

static void finish(struct job *job) {
    endomul_table_free(job->table);
    endomul_curve_free(job->curve);
}

static endomul_status run(struct job *j, enum call call) {
    size_t room = sizeof j->out;
    switch (call) {
    case MUL:
        return endomul_mul(j->curve, j->out, room, j->keys, j->key_size, j->points, j->size);
    case MUL_BASE:
        return endomul_mul_base(j->curve, j->out, room, j->keys, j->key_size);
    case TABLE_MUL:
        return endomul_table_mul(j->table, j->out, room, j->keys, j->key_size);
    case MUL_BATCH:
        return endomul_mul_batch(j->curve, j->out, room, j->statuses, j->keys, j->key_size, j->points, j->size, j->count);
    case MUL_EACH:
        return endomul_mul_each(j->curve, j->out, room, j->statuses, j->keys, j->key_size, j->points, j->size, j->count);
    case TABLE_MUL_EACH:
        return endomul_table_mul_each(j->table, j->out, room, j->statuses, j->keys, j->key_size, j->count);
    case SCALAR_MUL:
        return endomul_scalar_mul(j->curve, j->out, room, j->keys, j->keys, j->key_size);
    case SCALAR_INVERT:
        return endomul_scalar_invert(j->curve, j->out, room, j->keys, j->key_size);
    case MUL_DOUBLE:
        return endomul_mul_double(j->curve, j->out, room, j->keys, j->keys, j->key_size, j->points, j->size);
    case HASH_BATCH: {
        /* The keys are the secret messages too. */
        static size_t lengths[MOST_POINTS];
        endomul_hasher *hasher;
        endomul_status status = endomul_hasher_new(&hasher, j->curve, NULL, (const uint8_t *)"tag", 3);
        for (size_t i = 0; i < j->count; i++) lengths[i] = j->key_size;
        if (!status) status = endomul_hash_batch(hasher, j->out, room, j->statuses, j->keys, j->key_size, j->keys, lengths, j->count);
        endomul_hasher_free(hasher);
        return status;
    }
    case BASES_MSM: {
        endomul_bases *bases;
        endomul_status status = endomul_bases_new(&bases, j->curve, j->points, j->size, j->count, 1 << 18);
        if (!status) status = endomul_bases_msm(bases, j->out, room, j->keys, j->key_size, j->count);
        endomul_bases_free(bases);
        return status;
    }
    default:
        return endomul_msm(j->curve, j->out, room, j->keys, j->key_size, j->points, j->size, j->count);
    }
}

/* Whether the call went as it should: a Kummer surface has no sums, and some curves no suite. */
static int runs(struct job *job, enum call call) {
    endomul_status status = run(job, call);
    return !status || (call >= MUL_DOUBLE && strstr(endomul_last_error(), "Kummer")) ||
           (call == HASH_BATCH && strstr(endomul_last_error(), "no hash-to-curve suite"));
}
