/* The C interface, as a user sees it. `.ci/c` builds this and passes the repository's root. */
#define _DEFAULT_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <endomul.h>

#define BE ENDOMUL_SCALARS_BE
#define CHECK(condition) check(condition, __LINE__)
#define GIVES(status, call) CHECK((call) == ENDOMUL_##status)
#define SAYS(text) CHECK(strstr(endomul_last_error(), text) != NULL)
#define SAME(a, b, len) CHECK(memcmp(a, b, len) == 0)

enum { MOST = 1025, LINES = 128 };

static const char *root;
static int checks;

static void check(int condition, int line) {
    checks++;
    if (!condition) {
        fprintf(stderr, "line %d failed; the last error is: %s\n", line, endomul_last_error());
        exit(1);
    }
}

static const char *path(const char *relative) {
    static char text[4096];
    snprintf(text, sizeof text, "%s/%s", root, relative);
    return text;
}

static int all(const uint8_t *bytes, size_t len, uint8_t value) {
    while (len && bytes[len - 1] == value) len--;
    return len == 0;
}

/* Writes hex digits as a big-endian number of `len` bytes. */
static void number(uint8_t *out, size_t len, const char *hex) {
    size_t digits = strspn(hex, "0123456789abcdef");
    CHECK(digits <= 2 * len);
    memset(out, 0, len);
    for (size_t i = 0; i < digits; i++) {
        char digit = hex[digits - 1 - i];
        out[len - 1 - i / 2] |= (uint8_t)((digit <= '9' ? digit - '0' : digit - 'a' + 10) << i % 2 * 4);
    }
}

static endomul_curve *named(const char *name, uint32_t flags, size_t threads) {
    endomul_curve *curve;
    GIVES(OK, endomul_curve_named(&curve, name, flags, threads));
    return curve;
}

static size_t size_of(const endomul_curve *curve) {
    size_t point_size, order_size;
    GIVES(OK, endomul_curve_sizes(curve, &point_size, &order_size));
    return point_size;
}

static void base(const endomul_curve *curve, uint8_t *out, uint8_t k) {
    GIVES(OK, endomul_mul_base(curve, out, size_of(curve), &k, 1));
}

static void null_pointers_and_short_buffers(void) {
    endomul_curve *c = named("secp256k1", BE, 1), *opened = c;
    endomul_table *t, *made;
    endomul_status s[2] = {-1, -1};
    uint8_t k[513] = {1, 2}, p[66], *out = malloc(66);
    size_t n;
    base(c, p, 1);
    base(c, p + 33, 2);
    memset(out, 0xaa, 66);
    GIVES(OK, endomul_table_new(&t, c, p, 33, 1 << 14));

    GIVES(NULL_POINTER, endomul_curve_named(NULL, "secp256k1", BE, 1));
    GIVES(NULL_POINTER, endomul_curve_named(&opened, NULL, BE, 1));
    CHECK(opened == NULL);
    GIVES(NULL_POINTER, endomul_curve_from_file(NULL, path("curves/secp256k1.toml"), BE, 1));
    GIVES(NULL_POINTER, endomul_curve_from_file(&opened, NULL, BE, 1));
    SAYS("path is null");
    GIVES(NULL_POINTER, endomul_curve_sizes(NULL, &n, &n));
    GIVES(NULL_POINTER, endomul_curve_sizes(c, NULL, &n));
    GIVES(NULL_POINTER, endomul_curve_sizes(c, &n, NULL));
    endomul_curve_free(NULL);
    endomul_table_free(NULL);

/* In round i, pointer i of the call is null. */
#define P(index, pointer) (i == index ? NULL : pointer)
#define EACH_NULL(pointers, call) for (int i = 0; i < pointers; i++) GIVES(NULL_POINTER, call)
    EACH_NULL(4, endomul_mul(P(0, c), P(1, out), 33, P(2, k), 1, P(3, p), 33));
    EACH_NULL(3, endomul_mul_base(P(0, c), P(1, out), 33, P(2, k), 1));
    EACH_NULL(5, endomul_mul_batch(P(0, c), P(1, out), 66, P(2, s), P(3, k), 1, P(4, p), 33, 2));
    EACH_NULL(5, endomul_mul_each(P(0, c), P(1, out), 66, P(2, s), P(3, k), 1, P(4, p), 33, 2));
    EACH_NULL(4, endomul_msm(P(0, c), P(1, out), 33, P(2, k), 1, P(3, p), 33, 2));
    EACH_NULL(3, endomul_table_new(P(0, &made), P(1, c), P(2, p), 33, 0));
    CHECK(made == NULL);
    EACH_NULL(3, endomul_table_mul(P(0, t), P(1, out), 33, P(2, k), 1));
    EACH_NULL(4, endomul_table_mul_each(P(0, t), P(1, out), 66, P(2, s), P(3, k), 1, 2));

    for (size_t len = 0; len < 33; len++) {
        GIVES(SHORT_BUFFER, endomul_mul(c, out, len, k, 1, p, 33));
        GIVES(SHORT_BUFFER, endomul_mul_base(c, out, len, k, 1));
        GIVES(SHORT_BUFFER, endomul_msm(c, out, len, k, 1, p, 33, 2));
        GIVES(SHORT_BUFFER, endomul_table_mul(t, out, len, k, 1));
        GIVES(SHORT_BUFFER, endomul_mul_batch(c, out, 33 + len, s, k, 1, p, 33, 2));
        GIVES(SHORT_BUFFER, endomul_mul_each(c, out, 33 + len, s, k, 1, p, 33, 2));
        GIVES(SHORT_BUFFER, endomul_table_mul_each(t, out, 33 + len, s, k, 1, 2));
        SAYS("takes 66");
        endomul_status cut = len ? ENDOMUL_BAD_ENCODING : ENDOMUL_BAD_ARGUMENT;
        CHECK(endomul_mul(c, out, 33, k, 1, p, len) == cut);
        CHECK(endomul_msm(c, out, 33, k, 1, p, len, 1) == cut);
        CHECK(endomul_table_new(&made, c, p, len, 0) == cut);
    }
    for (size_t size = 0; size <= 513; size += 513) {
        GIVES(BAD_ARGUMENT, endomul_mul(c, out, 33, k, size, p, 33));
        GIVES(BAD_ARGUMENT, endomul_mul_base(c, out, 33, k, size));
        GIVES(BAD_ARGUMENT, endomul_mul_batch(c, out, 33, s, k, size, p, 33, 1));
        GIVES(BAD_ARGUMENT, endomul_mul_each(c, out, 33, s, k, size, p, 33, 1));
        GIVES(BAD_ARGUMENT, endomul_msm(c, out, 33, k, size, p, 33, 1));
        GIVES(BAD_ARGUMENT, endomul_table_mul(t, out, 33, k, size));
        GIVES(BAD_ARGUMENT, endomul_table_mul_each(t, out, 33, s, k, size, 1));
    }
    /* A count whose product with the size wraps round to a few bytes. */
    n = SIZE_MAX / 33 + 1;
    GIVES(BAD_ARGUMENT, endomul_mul_batch(c, out, 66, s, k, 1, p, 33, n));
    GIVES(BAD_ARGUMENT, endomul_mul_each(c, out, 66, s, k, 1, p, 33, n));
    GIVES(BAD_ARGUMENT, endomul_msm(c, out, 66, k, 1, p, 33, n));
    GIVES(BAD_ARGUMENT, endomul_table_mul_each(t, out, 66, s, k, 1, n));
    CHECK(all(out, 66, 0xaa) && s[0] == -1 && s[1] == -1);

    GIVES(OK, endomul_mul_batch(c, NULL, 0, NULL, k, 1, NULL, 33, 0));
    GIVES(OK, endomul_mul_each(c, NULL, 0, NULL, NULL, 1, NULL, 33, 0));
    GIVES(OK, endomul_table_mul_each(t, NULL, 0, NULL, NULL, 1, 0));
    GIVES(IDENTITY, endomul_msm(c, out, 33, NULL, 1, NULL, 33, 0));
    endomul_table_free(t);
    endomul_curve_free(c);
    free(out);
}

static void opening(void) {
    endomul_curve *c;
    size_t point_size, order_size;
    uint8_t g[49], expected[49];
    GIVES(UNKNOWN_CURVE, endomul_curve_named(&c, "secp256k2", BE, 1));
    SAYS("secp256k2");
    GIVES(UNKNOWN_CURVE, endomul_curve_named(&c, "\xff", BE, 1));
    GIVES(BAD_ARGUMENT, endomul_curve_named(&c, "k256", 0, 1));
    SAYS("ENDOMUL_SCALARS_BE");
    GIVES(BAD_ARGUMENT, endomul_curve_named(&c, "k256", BE | ENDOMUL_SCALARS_LE, 1));
    GIVES(BAD_ARGUMENT, endomul_curve_named(&c, "k256", BE | 64, 1));
    GIVES(BAD_ARGUMENT, endomul_curve_named(&c, "k256", BE, SIZE_MAX));
    GIVES(BAD_CURVE_FILE, endomul_curve_from_file(&c, path("missing.toml"), BE, 1));
    SAYS("missing.toml");
    GIVES(BAD_CURVE_FILE, endomul_curve_from_file(&c, path("README.md"), BE, 1));

    GIVES(OK, endomul_curve_from_file(&c, path("examples/bls12-377-g1.toml"), BE, 1));
    GIVES(OK, endomul_curve_sizes(c, &point_size, &order_size));
    CHECK(point_size == 49 && order_size == 32);
    base(c, g, 2);
    number(expected, 49, "0300ed453141939e91056edb5a4b5452ed7e61f7f3dd2a4b7e"
                         "e90e97c9a2301955880661656781dc90857aed6d6a416390");
    SAME(g, expected, 49);
    endomul_curve_free(c);

    for (int status = 0; status <= ENDOMUL_INTERNAL_ERROR; status++)
        CHECK(strcmp(endomul_status_message(status), endomul_status_message(status + 1)) != 0);
    CHECK(strcmp(endomul_status_message(-7), "unknown status") == 0);
}

/* From the text form to the uncompressed one; the identity is zeros. */
static void secp256k1_point(uint8_t out[65], const char *text) {
    memset(out, 0, 65);
    if (text[0] == 'i') return;
    out[0] = 4;
    number(out + 1, 32, text + 2);
    number(out + 33, 32, strchr(text, ',') + 3);
}

static void vectors(uint32_t flags, size_t threads) {
    static uint8_t k[LINES][64], p[LINES][65], expected[LINES][65], out[LINES][65];
    endomul_status s[LINES];
    char line[1024], fields[3][256];
    size_t n = 0;
    FILE *file = fopen(path("crates/endomul/tests/vectors/secp256k1.txt"), "r");
    CHECK(file != NULL);
    while (n < LINES && fgets(line, sizeof line, file)) {
        if (sscanf(line, "0x%255s %255s %255s", fields[0], fields[1], fields[2]) != 3) continue;
        uint8_t big_endian[64];
        number(big_endian, 64, fields[0]);
        for (int i = 0; i < 64; i++) k[n][i] = big_endian[flags & BE ? i : 63 - i];
        secp256k1_point(p[n], fields[1]);
        secp256k1_point(expected[n++], fields[2]);
    }
    fclose(file);
    CHECK(n > 50);

    endomul_curve *c = named("K256", flags | ENDOMUL_UNCOMPRESSED | ENDOMUL_ALLOW_IDENTITY, threads);
    GIVES(OK, endomul_mul_each(c, *out, sizeof out, s, *k, 64, *p, 65, n));
    SAME(out, expected, 65 * n);
    for (size_t i = 0; i < n; i++) {
        CHECK(s[i] == ENDOMUL_OK);
        GIVES(OK, endomul_mul(c, *out, 65, k[i], 64, p[i], 65));
        SAME(out, expected[i], 65);
    }
    /* The sum equals that of the known products, each taken once. */
    uint8_t ones[LINES];
    memset(ones, 1, n);
    GIVES(OK, endomul_msm(c, out[0], 65, *k, 64, *p, 65, n));
    GIVES(OK, endomul_msm(c, out[1], 65, ones, 1, *expected, 65, n));
    CHECK(out[0][0] == 4);
    SAME(out[0], out[1], 65);

    endomul_bases *bases;
    GIVES(OK, endomul_bases_new(&bases, c, *p, 65, n, threads == 1 ? 0 : 1 << 16));
    GIVES(BAD_ARGUMENT, endomul_bases_msm(bases, out[2], 65, *k, 64, n - 1));
    SAYS("differ in length");
    GIVES(SHORT_BUFFER, endomul_bases_msm(bases, out[2], 64, *k, 64, n));
    for (int i = 0; i < 3; i++) {
        GIVES(NULL_POINTER, endomul_bases_msm(P(0, bases), P(1, out[2]), 65, P(2, *k), 64, n));
    }
    GIVES(OK, endomul_bases_msm(bases, out[2], 65, *k, 64, n));
    SAME(out[0], out[2], 65);
    endomul_bases_free(bases);
    EACH_NULL(3, endomul_bases_new(P(0, &bases), P(1, c), P(2, *p), 65, n, 0));
    CHECK(bases == NULL);
    endomul_bases_free(NULL);

    /* The table of the first line's point outlives its curve. */
    endomul_table *t;
    GIVES(OK, endomul_table_new(&t, c, p[0], 65, threads == 1 ? 0 : 1 << 14));
    endomul_curve_free(c);
    GIVES(OK, endomul_table_mul_each(t, *out, sizeof out, s, *k, 64, n));
    for (size_t i = 0; i < n; i++) {
        if (memcmp(p[i], p[0], 65) != 0) continue;
        SAME(out[i], expected[i], 65);
        GIVES(OK, endomul_table_mul(t, out[i], 65, k[i], 64));
        SAME(out[i], expected[i], 65);
    }
    endomul_table_free(t);
}

static void a_status_for_each_point(size_t threads) {
    endomul_curve *c = named("bls12-381-g1", BE, threads);
    uint8_t p[6][48] = {{0}, {0x80}, {0x80}, {0}, {0xc0}}, out[6][48], expected[48];
    uint8_t k[6] = {3, 3, 3, 3, 3, 0};
    const endomul_status wanted[6] = {ENDOMUL_OK,           ENDOMUL_OUTSIDE_SUBGROUP, ENDOMUL_OFF_CURVE,
                                      ENDOMUL_BAD_ENCODING, ENDOMUL_IDENTITY,         ENDOMUL_OK};
    endomul_status s[6];
    base(c, p[0], 1);
    base(c, p[5], 5);
    p[1][47] = 4;
    p[2][47] = 1;
    for (int i = 0; i < 6; i++) CHECK(endomul_mul(c, *out, 48, k, 1, p[i], 48) == wanted[i]);
    GIVES(OUTSIDE_SUBGROUP, endomul_msm(c, *out, 48, k, 1, *p, 48, 6));
    SAYS("index 1");
    GIVES(IDENTITY, endomul_msm(c, *out, 48, k, 1, p[4], 48, 2));
    GIVES(IDENTITY, endomul_mul(c, *out, 48, k + 5, 1, p[0], 48));
    GIVES(SOME_FAILED, endomul_mul_each(c, *out, sizeof out, s, k, 1, *p, 48, 6));
    CHECK(s[0] == ENDOMUL_OK && s[5] == ENDOMUL_IDENTITY && all(out[1], 5 * 48, 0));

    endomul_curve *trusting = named("bls12-381-g1", BE | ENDOMUL_TRUSTED_POINTS | ENDOMUL_ALLOW_IDENTITY, 1);
    GIVES(OK, endomul_mul(trusting, *out, 48, k, 1, p[1], 48));
    GIVES(OFF_CURVE, endomul_mul(trusting, *out, 48, k, 1, p[2], 48));
    endomul_curve_free(trusting);

    /* In place. */
    GIVES(SOME_FAILED, endomul_mul_batch(c, *p, sizeof p, s, k, 1, *p, 48, 6));
    SAYS("4 of 6 items failed, the first at index 1");
    SAME(s, wanted, sizeof s);
    CHECK(all(p[1], 4 * 48, 0));
    base(c, expected, 3);
    SAME(p[0], expected, 48);
    base(c, expected, 15);
    SAME(p[5], expected, 48);
    endomul_curve_free(c);
}

/* Each result, the padded identity too, reads back: 0 G, G and 2 G, times 7 and summed. */
static void round_trip(const char *name, endomul_status sum) {
    endomul_curve *c = named(name, BE | ENDOMUL_ALLOW_IDENTITY, 1);
    uint8_t p[3 * MOST], out[3 * MOST], expected[3 * MOST], k[3] = {7, 7, 7};
    endomul_status s[3];
    size_t size = size_of(c);
    for (uint8_t i = 0; i < 3; i++) {
        base(c, p + i * size, i);
        base(c, expected + i * size, (uint8_t)(7 * i));
    }
    GIVES(OK, endomul_mul_batch(c, out, sizeof out, s, k, 1, p, size, 3));
    SAME(out, expected, 3 * size);
    CHECK(endomul_msm(c, out, size, k, 1, p, size, 3) == sum);
    base(c, expected, 21);
    if (sum == ENDOMUL_OK) SAME(out, expected, size);
    p[size - 1] ^= 0x10;
    CHECK(endomul_mul(c, out, size, k, 1, p, size) != ENDOMUL_OK);
    endomul_curve_free(c);
}

static void threads_work_after_a_fork(void) {
    endomul_curve *c = named("secp256k1", BE, 2);
    uint8_t p[2][33], out[33], k[2] = {2, 3};
    int status;
    base(c, p[0], 1);
    base(c, p[1], 2);
    GIVES(OK, endomul_msm(c, out, 33, k, 1, *p, 33, 2));
    pid_t child = fork();
    alarm(child ? 0 : 60);
    GIVES(OK, endomul_msm(c, out, 33, k, 1, *p, 33, 2));
    base(c, p[0], 8);
    SAME(out, p[0], 33);
    endomul_curve_free(c);
    if (!child) _exit(0);
    CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void transforms(uint32_t flags, size_t threads) {
    endomul_curve *c = named("secp256k1", BE | flags, threads);
    uint8_t root[32], one = 1, p[4][33], out[4][33], expected[33];
    endomul_status s[4];
    /* A square root of -1 modulo the order. */
    number(root, 32, "70ad49ae7f8574ecab641a42b3a24f22d6374023944cc665a6bcaeb0f37bbf78");
    /* The transform of (7, 2, 3, 2) is (14, 4, 6, 4). */
    for (int i = 0; i < 4; i++) base(c, p[i], (uint8_t)"\7\2\3\2"[i]);
    GIVES(OK, endomul_fft(c, *out, sizeof out, s, root, 32, *p, 33, 4));
    for (int i = 0; i < 4; i++) {
        base(c, expected, (uint8_t)"\16\4\6\4"[i]);
        SAME(out[i], expected, 33);
    }
    GIVES(OK, endomul_ifft(c, *out, sizeof out, s, root, 32, *out, 33, 4));
    SAME(out, p, sizeof p);

    EACH_NULL(5, endomul_fft(P(0, c), P(1, *out), sizeof out, P(2, s), P(3, root), 32, P(4, *p), 33, 4));
    GIVES(SHORT_BUFFER, endomul_ifft(c, *out, sizeof out - 1, s, root, 32, *p, 33, 4));
    GIVES(BAD_ARGUMENT, endomul_fft(c, *out, sizeof out, s, root, 32, *p, 33, 3));
    SAYS("power of two");
    GIVES(BAD_ARGUMENT, endomul_fft(c, *out, sizeof out, s, &one, 1, *p, 33, 4));
    SAYS("root's order");
    SAME(out, p, sizeof p);
    /* That of (7, 2, 7, 2) is (18, 0, 10, 0). */
    base(c, p[2], 7);
    GIVES(SOME_FAILED, endomul_fft(c, *out, sizeof out, s, root, 32, *p, 33, 4));
    CHECK(s[0] == ENDOMUL_OK && s[1] == ENDOMUL_IDENTITY && s[2] == ENDOMUL_OK && s[3] == ENDOMUL_IDENTITY);
    p[1][0] = 5;
    GIVES(BAD_ENCODING, endomul_fft(c, *out, sizeof out, s, root, 32, *p, 33, 4));
    SAYS("index 1");
    endomul_curve_free(c);
}

static void additions_and_encodings(size_t threads) {
    endomul_curve *c = named("secp256k1", BE, threads), *x_only, *refused;
    uint8_t p[3][33], q[3][33], out[3][33], expected[33], a = 5, b = 7;
    endomul_status s[3];
    for (uint8_t i = 0; i < 3; i++) base(c, p[i], i + 1), base(c, q[i], 2);
    GIVES(OK, endomul_add_batch(c, *out, sizeof out, s, *q, 33, *p, 33, 3));
    for (uint8_t i = 0; i < 3; i++) {
        base(c, expected, i + 3);
        SAME(out[i], expected, 33);
    }
    GIVES(OK, endomul_sum(c, *out, 33, *p, 33, 3));
    base(c, expected, 6);
    SAME(*out, expected, 33);
    GIVES(OK, endomul_mul_double(c, *out, 33, &a, &b, 1, p[2], 33));
    base(c, expected, 26);
    SAME(*out, expected, 33);

    /* A bad partner, and one that cancels its point. */
    q[0][0] = 5, q[1][0] ^= 1;
    GIVES(SOME_FAILED, endomul_add_each(c, *out, sizeof out, s, *q, 33, *p, 33, 3));
    CHECK(s[0] == ENDOMUL_BAD_ENCODING && s[1] == ENDOMUL_IDENTITY && s[2] == ENDOMUL_OK && all(*out, 66, 0));
    base(c, expected, 5);
    SAME(out[2], expected, 33);
    GIVES(BAD_ENCODING, endomul_sum(c, *out, 33, *q, 33, 3));

    GIVES(OK, endomul_curve_with_encodings(&x_only, c, "usual", "bip340"));
    CHECK(size_of(x_only) == 32);
    GIVES(OK, endomul_convert(x_only, *out, sizeof out, s, *p, 33, 3));
    SAME((uint8_t *)out + 32, p[1] + 1, 32);
    GIVES(BAD_ARGUMENT, endomul_curve_with_encodings(&refused, c, "eip2537", "usual"));
    SAYS("has no eip2537");
    EACH_NULL(5, endomul_add_each(P(0, c), P(1, *out), sizeof out, P(2, s), P(3, *q), 33, P(4, *p), 33, 3));
    endomul_curve_free(x_only);
    endomul_curve_free(c);
    c = named("secp256k1", BE | ENDOMUL_ALLOW_IDENTITY, 1);
    GIVES(BAD_ARGUMENT, endomul_curve_with_encodings(&refused, c, "usual", "bip340"));
    endomul_curve_free(c);
}

static void hashes_and_scalars(uint32_t order, size_t threads) {
    endomul_curve *c = named("secp256k1", order, threads);
    endomul_hasher *hasher, *refused;
    const uint8_t *tag = (const uint8_t *)"endomul", *messages = (const uint8_t *)"abcde";
    const size_t lengths[3] = {3, 0, 2}, endless[3] = {(size_t)-1, 5, 0};
    uint8_t k[32], inverse[32], other[32], point[33], out[3][33];
    endomul_status s[3];
    GIVES(OK, endomul_hasher_new(&hasher, c, NULL, tag, 7));
    GIVES(OK, endomul_scalar_random(c, k, sizeof k));
    GIVES(OK, endomul_scalar_invert(c, inverse, sizeof inverse, k, 32));
    GIVES(OK, endomul_hash_batch(hasher, *out, sizeof out, s, k, 32, messages, lengths, 3));
    GIVES(OK, endomul_mul_batch(c, *out, sizeof out, s, inverse, 32, *out, 33, 3));
    for (size_t i = 0; i < 3; i++) {
        GIVES(OK, endomul_hash(hasher, point, sizeof point, i == 1 ? NULL : messages + 3 * (i / 2), lengths[i]));
        SAME(out[i], point, 33);
    }
    GIVES(OK, endomul_hash_batch(hasher, *out, sizeof out, s, NULL, 0, messages, lengths, 3));
    number(point, 33, "035bd8ea27f8e2f0b7abb792d6ffa7b8eee8f8dabe98a269e177f816e9514d1c1a");
    SAME(*out, point, 33);
    GIVES(NULL_POINTER, endomul_hash_batch(hasher, *out, sizeof out, s, NULL, 32, messages, lengths, 3));
    GIVES(BAD_ARGUMENT, endomul_hash_batch(hasher, *out, sizeof out, s, k, 0, messages, lengths, 3));
    GIVES(BAD_ARGUMENT, endomul_hash_batch(hasher, *out, sizeof out, s, k, 32, messages, endless, 3));
    GIVES(BAD_ARGUMENT, endomul_hasher_new(&refused, c, NULL, tag, 0));
    GIVES(BAD_ARGUMENT, endomul_hasher_new(&refused, c, "P256_XMD:SHA-256_SSWU_RO_", tag, 7));

    GIVES(OK, endomul_scalar_mul(c, other, 32, k, inverse, 32));
    CHECK(other[order == BE ? 31 : 0] == 1 && all(other + (order != BE), 31, 0));
    GIVES(OK, endomul_scalar_add(c, other, 32, k, inverse, 32));
    GIVES(OK, endomul_scalar_sub(c, other, 32, other, inverse, 32));
    SAME(other, k, 32);
    GIVES(OK, endomul_scalar_sub(c, other, 32, k, k, 32));
    GIVES(BAD_ARGUMENT, endomul_scalar_invert(c, other, 32, other, 32));
    GIVES(SHORT_BUFFER, endomul_scalar_random(c, k, 31));
    endomul_hasher_free(hasher);
    endomul_curve_free(c);
}

int main(int argc, char **argv) {
    CHECK(argc == 2 && *endomul_last_error() == 0);
    root = argv[1];
    null_pointers_and_short_buffers();
    opening();
    vectors(BE, 1);
    vectors(ENDOMUL_SCALARS_LE | ENDOMUL_VARTIME, 3);
    a_status_for_each_point(1);
    a_status_for_each_point(0);
    round_trip("secp256k1", ENDOMUL_OK);
    round_trip("sect233k1", ENDOMUL_OK);
    round_trip("bk61", ENDOMUL_OK);
    round_trip("kummer61", ENDOMUL_UNSUPPORTED);
    transforms(0, 1);
    transforms(ENDOMUL_VARTIME, 2);
    additions_and_encodings(1);
    additions_and_encodings(2);
    hashes_and_scalars(BE, 1);
    hashes_and_scalars(ENDOMUL_SCALARS_LE, 2);
    threads_work_after_a_fork();
    printf("%d checks passed\n", checks);
    return 0;
}
