/* With ordinary parameters, no distribution raises an exception that a program may trap: invalid, division
 * by zero, or overflow. The flags show what would trap, and let the test go on to name every case. */

#include <fenv.h>
#include <math.h>
#include <stdbool.h>

#include "numbers.h"

enum { TRAPPED = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW, CHOICES = 200, LONGEST = 4096 };

static const char *const BACKENDS[] = {"avx512", "avx2", "sse2", "neon", "scalar"};

/* Each parameter takes any of these that the distribution allows. */
static const double POOL[] = {-INFINITY, -1e6, -40, -6,  -1, 0,  0,  1e-6, 0.001, 0.05, 0.3, 0.5, 0.999,
                              1,         1,    2,   2.5, 6,  12, 40, 150,  1000,  1e6,  1e9, INFINITY};

static gaussfill_rng *chooser;
static int failures;

static size_t random_below(size_t bound) {
    uint64_t word;
    OK(gaussfill_next_bits(chooser, &word));
    return word % bound;
}

/* From 1 to LONGEST, and as often short as long. */
static size_t random_length(void) { return 1 + random_below(LONGEST >> random_below(12)); }

/* Parameters are not ordinary if the samples themselves come near overflow, as a log-normal's do for a mu of 1000. */
static bool gives_huge_samples(const distribution *subject, const double *parameters) {
    static double out[LONGEST];
    arguments given = repeated_arguments(subject, 1, parameters);
    sample(subject, FILL_FROM, chooser, out, LONGEST, &given);
    free_arguments(&given);
    for (size_t i = 0; i < LONGEST; i++) {
        if (fabs(number_at(subject->type, out, i)) > (subject->type == F32 ? 1e18 : 1e100)) return true;
    }
    return false;
}

/* Ends the line that names a case, and counts it, if there was an exception since the flags were cleared. */
static bool raised(const char *backend) {
    const int flags = fetestexcept(TRAPPED);
    if (flags == 0) return false;
    failures++;
    printf("%s%s%son %s: ", flags & FE_INVALID ? "invalid " : "", flags & FE_DIVBYZERO ? "zero " : "",
           flags & FE_OVERFLOW ? "overflow " : "", backend);
    return true;
}

static void run(const distribution *subject, verb_kind verb, gaussfill_rng *rng, size_t n, const arguments *given) {
    void *out = repeated(subject->type, n, 1);
    feclearexcept(TRAPPED);
    sample(subject, verb, rng, out, n, given);
    free(out);
}

static void test_distribution(const distribution *subject, gaussfill_rng *rng, const char *backend) {
    static double choices[CHOICES][4];
    for (size_t i = 0; i < CHOICES; i++) {
        do choose_parameters(subject, chooser, POOL, LEN(POOL), choices[i]);
        while (gives_huge_samples(subject, choices[i]));

        const size_t n = random_length();
        arguments given = repeated_arguments(subject, n, choices[i]);
        for (verb_kind verb = DRAW; verb < VERB_COUNT; verb++) {
            run(subject, verb, rng, n, &given);
            if (!raised(backend)) continue;
            printf("%s %s, verb %d, length %zu, parameters", subject->name, TYPE_NAMES[subject->type], verb, n);
            for (size_t k = 0; k < subject->parameter_count; k++) printf(" %g", choices[i][k]);
            puts("");
        }
        free_arguments(&given);
    }

    /* A step that one element needs is run on its neighbours too, so mix few kinds of them, and many. */
    for (size_t trial = 0; trial < CHOICES; trial++) {
        const size_t n = random_length(), kinds = trial % 2 ? 2 : CHOICES;
        arguments given = repeated_arguments(subject, n, choices[0]);
        for (size_t i = 0; i < n; i++) {
            const double *parameters = choices[(trial + random_below(kinds)) % CHOICES];
            for (size_t k = 0; k < subject->parameter_count; k++) {
                set_number(subject->parameters[k].type, given.values[k], i, parameters[k]);
            }
        }
        run(subject, trial % 3 ? FILL_EACH : ADD_EACH, rng, n, &given);
        if (raised(backend)) printf("%s %s, length %zu, mixed\n", subject->name, TYPE_NAMES[subject->type], n);
        free_arguments(&given);
    }
}

/* Whatever is not in the catalogue, for one type. */
#define DEFINE_OTHERS(T, suffix)                                                                 \
    static void others_##suffix(gaussfill_rng *rng, size_t n) {                                  \
        static T x[3 * LONGEST];                                                                 \
        static uint64_t ids[LONGEST];                                                            \
        const T mean[] = {0, 1, 2}, singular[] = {4, 2, 0, 2, 1, 0, 0, 0, 0};                    \
        gaussfill_multivariate_##suffix *normal;                                                 \
        OK(gaussfill_multivariate_new_##suffix(mean, 3, singular, 9, &normal));                  \
        OK(gaussfill_fill_rows_##suffix(rng, x, 3 * n, normal));                                 \
        gaussfill_multivariate_free_##suffix(normal);                                            \
        OK(gaussfill_fill_bits(rng, ids, n));                                                    \
        OK(gaussfill_fill_normal_at_##suffix(rng, x, 3 * n, n, ids, n));                         \
        OK(gaussfill_next_normal_##suffix(rng, x));                                              \
        OK(gaussfill_fill_normal_##suffix(rng, x, 2 * n));                                       \
        OK(gaussfill_exp_##suffix(x, n));                                                        \
        OK(gaussfill_ln_##suffix(x, n));                                                         \
        OK(gaussfill_normal_cdf_##suffix(x, 2 * n));                                             \
        OK(gaussfill_box_muller_##suffix(x, n, x + n, n));                                       \
        OK(gaussfill_normal_cdf_##suffix(x, n));                                                 \
        OK(gaussfill_inverse_cdf_##suffix(x, n));                                                \
        const T weights[] = {0, (T)1e-6, (T)0.3, 40, 0, 1, 0, 0, 2};                             \
        const size_t k = 2 + n % 8, rows = n / k;                                                \
        OK(gaussfill_fill_each_categorical_##suffix##_u64(rng, ids, n, weights, k, k));          \
        OK(gaussfill_fill_each_categorical_##suffix##_u64(rng, ids, 3, weights, 9, 3));          \
        OK(gaussfill_choose_distinct_weighted_##suffix##_u64(rng, ids, 1, weights, k));          \
        T many[200];                                                                             \
        for (size_t i = 0; i < 200; i++) many[i] = weights[i % k];                               \
        OK(gaussfill_choose_distinct_weighted_##suffix##_u64(rng, ids, 1, many, 200));           \
        OK(gaussfill_fill_from_multinomial_##suffix##_u64(rng, ids, rows * k, n, weights, k));   \
        OK(gaussfill_fill_from_dirichlet_##suffix(rng, x, rows * k, weights, k));                \
    }
DEFINE_OTHERS(float, f32)
DEFINE_OTHERS(double, f64)

static void test_others(gaussfill_rng *rng, const char *backend) {
    for (int trial = 0; trial < CHOICES; trial++) {
        const size_t n = random_length();
        feclearexcept(TRAPPED);
        OK(gaussfill_set_method(rng, trial % 3));
        (trial % 2 ? others_f32 : others_f64)(rng, n);
        if (raised(backend)) printf("normals, transforms or weights, trial %d, length %zu\n", trial, n);
    }
}

int main(void) {
    chooser = gaussfill_new(1);
    for (size_t i = 0; i < LEN(BACKENDS); i++) {
        gaussfill_rng *rng = gaussfill_new(2);
        const gaussfill_status status = gaussfill_set_backend(rng, BACKENDS[i]);
        CHECK(status == GAUSSFILL_OK || status == GAUSSFILL_UNAVAILABLE);
        if (status == GAUSSFILL_OK) {
            for (size_t k = 0; k < LEN(CATALOGUE); k++) test_distribution(&CATALOGUE[k], rng, BACKENDS[i]);
            test_others(rng, BACKENDS[i]);
        }
        printf("%s: %s\n", BACKENDS[i], status == GAUSSFILL_OK ? "ran" : "not on this machine");
        gaussfill_free(rng);
    }
    gaussfill_free(chooser);
    return failures > 0;
}
