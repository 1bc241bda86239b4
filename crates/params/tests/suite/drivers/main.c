// Runs an emitted split; ../emitted.rs says how.

#include <inttypes.h>
#include <stdio.h>

#include "split.c"

int main(void) {
    for (size_t i = 0; i + 1 < sizeof split_name; i++) printf("%02x", (unsigned char)split_name[i]);
    printf("\n%d\n", split_self_test());
    for (;;) {
        uint64_t k[SPLIT_SCALAR_LIMBS];
        split_part parts[SPLIT_DIMENSION];
        for (size_t i = 0; i < SPLIT_SCALAR_LIMBS; i++) {
            if (scanf("%" SCNx64, &k[i]) != 1) return 0;
        }
        split_scalar(parts, k);
        for (size_t j = 0; j < SPLIT_DIMENSION; j++) {
            printf(" %c", parts[j].negative ? '-' : '+');
            for (size_t i = SPLIT_PART_LIMBS; i-- > 0;) printf("%016" PRIx64, parts[j].magnitude[i]);
        }
        printf("\n");
    }
}
