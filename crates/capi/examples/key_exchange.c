/* A Diffie-Hellman key exchange on any shipped curve.
 *
 *     cc key_exchange.c $(pkg-config --cflags --libs endomul) -o key_exchange
 *     ./key_exchange [CURVE]
 */
#define _DEFAULT_SOURCE /* getentropy and explicit_bzero */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <endomul.h>

struct party {
    uint8_t secret[256], public_point[1025], shared[1025];
};

static void check(endomul_status status) {
    if (status != ENDOMUL_OK) {
        fprintf(stderr, "error: %s\n", endomul_last_error());
        exit(1);
    }
}

static void print(const char *label, const uint8_t *bytes, size_t len) {
    printf("%s ", label);
    for (size_t i = 0; i < len; i++) printf("%02x", bytes[i]);
    printf("\n");
}

int main(int argc, char **argv) {
    endomul_curve *curve;
    size_t point_size, order_size;
    check(endomul_curve_named(&curve, argc > 1 ? argv[1] : "secp256k1", ENDOMUL_SCALARS_BE, 1));
    check(endomul_curve_sizes(curve, &point_size, &order_size));

    /* With 16 bytes to spare, the secret is as good as uniform modulo the order. */
    size_t secret_size = order_size + 16;
    struct party parties[2];
    for (struct party *me = parties; me < parties + 2; me++) {
        if (getentropy(me->secret, secret_size) != 0) {
            perror("getentropy");
            return 1;
        }
        check(endomul_mul_base(curve, me->public_point, sizeof me->public_point, me->secret,
                               secret_size));
        print("public", me->public_point, point_size);
    }

    /* The call refuses a point off the curve or outside the subgroup, and the identity. */
    for (int i = 0; i < 2; i++) {
        struct party *me = &parties[i];
        check(endomul_mul(curve, me->shared, sizeof me->shared, me->secret, secret_size,
                          parties[1 - i].public_point, point_size));
    }

    /* A protocol would now derive its keys from the shared point and both public ones. */
    int agree = memcmp(parties[0].shared, parties[1].shared, point_size) == 0;
    puts(agree ? "both sides have the same point" : "the sides disagree");
    explicit_bzero(parties, sizeof parties);
    endomul_curve_free(curve);
    return !agree;
}
