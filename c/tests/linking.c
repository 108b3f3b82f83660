/* The static library, first on the link line, leaves a program its own arithmetic, and gets on with another
 * library that is written in Rust. */

#include <complex.h>
#include <errno.h>
#include <math.h>

#include "check.h"

/* In neighbour.rs. */
int neighbour_catches_a_panic(void);

int main(void) {
    CHECK(gaussfill_skip(NULL, 1) == GAUSSFILL_BAD_POINTER);
    CHECK(neighbour_catches_a_panic());

    volatile double complex huge = CMPLX(1e308, 1e308);
    CHECK(huge / huge == 1);

    volatile double negative = -1;
    errno = 0;
    CHECK(isnan(sqrt(negative)) && errno == EDOM);
}
