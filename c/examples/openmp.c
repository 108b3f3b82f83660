/* Prices an Asian call by Monte Carlo, with the same bits on any number of threads.
 *
 * Two things make that so. A block of paths takes the substream of its own number, whichever thread runs it.
 * And the blocks' sums are added in order, which an OpenMP reduction would not do. */

#include <gaussfill.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { BLOCKS = 256, PATHS = 1000, STEPS = 52 };

static const double SPOT = 100, STRIKE = 100, RATE = 0.05, VOLATILITY = 0.2, DT = 1.0 / STEPS;

static void check(gaussfill_status status) {
    if (status == GAUSSFILL_OK) return;
    fprintf(stderr, "%s\n", gaussfill_last_error());
    exit(EXIT_FAILURE);
}

static double sum_of_payoffs(gaussfill_rng *rng) {
    const double drift = (RATE - VOLATILITY * VOLATILITY / 2) * DT;
    double price[PATHS], average[PATHS] = {0}, growth[PATHS], sum = 0;
    for (int i = 0; i < PATHS; i++) price[i] = SPOT;
    for (int step = 0; step < STEPS; step++) {
        check(gaussfill_fill_from_log_normal_f64(rng, growth, PATHS, drift, VOLATILITY * sqrt(DT)));
        for (int i = 0; i < PATHS; i++) {
            price[i] *= growth[i];
            average[i] += price[i] / STEPS;
        }
    }
    for (int i = 0; i < PATHS; i++) sum += fmax(average[i] - STRIKE, 0);
    return sum;
}

int main(void) {
    gaussfill_rng *root = gaussfill_new(42);
    double sums[BLOCKS], total = 0;

#pragma omp parallel for schedule(dynamic)
    for (int block = 0; block < BLOCKS; block++) {
        gaussfill_rng *rng;
        check(gaussfill_substream(root, (uint64_t)block, &rng));
        sums[block] = sum_of_payoffs(rng);
        gaussfill_free(rng);
    }

    for (int block = 0; block < BLOCKS; block++) total += sums[block];
    printf("price %.17g\n", exp(-RATE) * total / (BLOCKS * PATHS));
    gaussfill_free(root);
}
