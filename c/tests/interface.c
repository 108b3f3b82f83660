/* What the C interface adds to the library: its checks, its messages, overlapping arrays and ownership. */

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <stdbool.h>
#include <string.h>

#include "numbers.h"

enum { N = 700 };

static gaussfill_rng *rng;

/* The linker sends every allocation through these, so that they can be refused. */
static bool out_of_memory;
void *__real_malloc(size_t size);
int __real_posix_memalign(void **memory, size_t alignment, size_t size);
void *__wrap_malloc(size_t size) { return out_of_memory ? NULL : __real_malloc(size); }
int __wrap_posix_memalign(void **memory, size_t alignment, size_t size) {
    return out_of_memory ? ENOMEM : __real_posix_memalign(memory, alignment, size);
}

typedef struct {
    unsigned char bytes[GAUSSFILL_CHECKPOINT_CAPACITY];
    size_t len;
} checkpoint;

static checkpoint save(const gaussfill_rng *generator) {
    checkpoint saved = {0};
    OK(gaussfill_checkpoint(generator, saved.bytes, sizeof saved.bytes, &saved.len));
    return saved;
}

static bool is_at(const gaussfill_rng *generator, checkpoint saved) {
    return memcmp(save(generator).bytes, saved.bytes, sizeof saved.bytes) == 0;
}

/* The outputs that a refused call is given. They stay all zeros. */
static struct {
    double x[N];
    size_t len;
    gaussfill_rng *rng;
    gaussfill_multivariate_f64 *normal;
    gaussfill_categorical *table;
} spare, zeros;

/* The call fails with this status and a message that has this text, and changes nothing. */
#define REFUSED(status, text, call)                             \
    do {                                                        \
        const checkpoint before = save(rng);                    \
        CHECK((call) == GAUSSFILL_##status);                    \
        CHECK(strstr(gaussfill_last_error(), text) != NULL);    \
        CHECK(is_at(rng, before));                              \
        CHECK(memcmp(&spare, &zeros, sizeof spare) == 0);       \
    } while (0)

static void test_bad_arguments(const distribution *subject, verb_kind verb, arguments given) {
    REFUSED(BAD_POINTER, "rng is null", subject->call(verb, NULL, spare.x, N, &given));
    REFUSED(BAD_POINTER, "out is null", subject->call(verb, rng, NULL, N, &given));
    if (size_of(subject->type) > 1) {
        REFUSED(BAD_POINTER, "out is not aligned", subject->call(verb, rng, (char *)spare.x + 1, N, &given));
    }
    if (verb != DRAW) REFUSED(BAD_LENGTH, "out has length -1", subject->call(verb, rng, spare.x, SIZE_MAX, &given));
    for (size_t k = 0; k < subject->parameter_count; k++) {
        const char *name = subject->parameters[k].name;
        const number_type type = subject->parameters[k].type;
        const bool takes_arrays = verb >= FILL_EACH;
        const size_t index = takes_arrays ? N - 1 : 0;
        const double good = number_at(type, given.values[k], index);
        if (type != U32) { /* Each of those is a valid number of trials. */
            set_number(type, given.values[k], index, NAN);
            REFUSED(BAD_PARAMETER, name, subject->call(verb, rng, spare.x, N, &given));
            CHECK(!takes_arrays || strstr(gaussfill_last_error(), "699") != NULL);
        }
        set_number(type, given.values[k], index, good);
        if (!takes_arrays) continue;

        arguments bad = given;
        bad.lens[k] = N - 1;
        REFUSED(BAD_LENGTH, name, subject->call(verb, rng, spare.x, N, &bad));
        bad.values[k] = NULL;
        REFUSED(BAD_POINTER, name, subject->call(verb, rng, spare.x, N, &bad));
        for (size_t other = 0; other < subject->parameter_count; other++) bad.lens[other] = 1;
        REFUSED(BAD_POINTER, name, subject->call(verb, rng, spare.x, N, &bad));
    }
}

static void test_empty_arrays(const distribution *subject, const arguments *given) {
    const checkpoint before = save(rng);
    const arguments none = {0};
    for (verb_kind verb = FILL_FROM; verb < VERB_COUNT; verb++) {
        OK(subject->call(verb, rng, NULL, 0, verb >= FILL_EACH ? &none : given));
    }
    CHECK(is_at(rng, before));
}

/* Element i is what a draw from its own parameters gives, whichever of them have length 1. */
static void test_arrays_and_numbers(const distribution *subject, const double *parameters) {
    for (size_t varied = 0; varied <= subject->parameter_count; varied++) {
        arguments given = repeated_arguments(subject, N, parameters);
        for (size_t k = 0; k < subject->parameter_count; k++) {
            given.lens[k] = k == varied ? N : 1;
            for (size_t i = 1; i < N; i++) {
                const double value = k == varied ? parameters[k] * (1 - 1e-4 * (double)i) : NAN;
                set_number(subject->parameters[k].type, given.values[k], i, value);
            }
        }
        gaussfill_rng *twin;
        OK(gaussfill_clone(rng, &twin));
        void *filled = repeated(subject->type, N, 0), *drawn = repeated(subject->type, 1, 0);
        OK(subject->call(FILL_EACH, rng, filled, N, &given));
        for (size_t i = 0; i < N; i++) {
            arguments own = given;
            if (varied < subject->parameter_count) {
                own.values[varied] = (char *)given.values[varied] + i * size_of(subject->parameters[varied].type);
            }
            OK(subject->call(DRAW, twin, drawn, 1, &own));
            CHECK(number_at(subject->type, filled, i) == number_at(subject->type, drawn, 0));
        }
        free(filled), free(drawn), free_arguments(&given), gaussfill_free(twin);
    }
}

static void test_catalogue(void) {
    /* Whichever of these are chosen, they stay valid when one is made up to 7% smaller. */
    const double pool[] = {0.3, 0.6, 20};
    for (const distribution *subject = CATALOGUE; subject < CATALOGUE + LEN(CATALOGUE); subject++) {
        fprintf(stderr, "%s %s\n", subject->name, TYPE_NAMES[subject->type]);
        double parameters[4];
        const size_t last = subject->parameter_count - 1;
        do choose_parameters(subject, rng, pool, LEN(pool), parameters);
        while (last > 0 && parameters[last - 1] == parameters[last]);
        arguments given = repeated_arguments(subject, N, parameters);
        for (verb_kind verb = DRAW; verb < VERB_COUNT; verb++) test_bad_arguments(subject, verb, given);
        test_empty_arrays(subject, &given);
        test_arrays_and_numbers(subject, parameters);
        free_arguments(&given);
    }
}

static void test_misaligned_results(void) {
    void *odd = (char *)spare.x + 1;
    const double one = 1;
    gaussfill_multivariate_f64 *normal;
    OK(gaussfill_multivariate_new_f64(&one, 1, &one, 1, &normal));
    REFUSED(BAD_POINTER, "out is not aligned to 4", gaussfill_next_normal_f32(rng, odd));
    REFUSED(BAD_POINTER, "out is not aligned", gaussfill_next_normal_f64(rng, odd));
    REFUSED(BAD_POINTER, "out is not aligned", gaussfill_next_bits(rng, odd));
    REFUSED(BAD_POINTER, "made is not aligned", gaussfill_clone(rng, odd));
    REFUSED(BAD_POINTER, "len is not aligned", gaussfill_checkpoint(rng, spare.x + 2, 128, odd));
    REFUSED(BAD_POINTER, "dimension is not aligned", gaussfill_multivariate_dimension_f64(normal, odd));
    gaussfill_multivariate_free_f64(normal);
}

/* A generator keeps the distributions that it last set up, and a clone starts with none. Parameters come from a
 * small pool, so that the same ones come again, and go to other distributions too. */
static void test_a_draw_does_not_depend_on_earlier_parameters(void) {
    const double pool[] = {0.5, 3};
    gaussfill_rng *chooser = gaussfill_new(2);
    for (size_t i = 0; i < 100 * LEN(CATALOGUE); i++) {
        uint64_t word;
        OK(gaussfill_next_bits(chooser, &word));
        const distribution *subject = CATALOGUE + (i / 100 + word % 4) % LEN(CATALOGUE);
        double parameters[4], drawn[2] = {0};
        choose_parameters(subject, chooser, pool, LEN(pool), parameters);
        arguments given = repeated_arguments(subject, 1, parameters);
        gaussfill_rng *twin;
        OK(gaussfill_clone(rng, &twin));
        OK(subject->call(DRAW, rng, &drawn[0], 1, &given));
        OK(subject->call(DRAW, twin, &drawn[1], 1, &given));
        CHECK(memcmp(&drawn[0], &drawn[1], sizeof *drawn) == 0);
        free_arguments(&given), gaussfill_free(twin);
    }
    gaussfill_free(chooser);
}

static void test_a_parameter_may_overlap_the_output(void) {
    enum { LONG = 5000, MARGIN = 3 };
    static double x[LONG + 2 * MARGIN], copy[LEN(x)], expected[LEN(x)];
    const double zero = 0;
    for (size_t start = 0; start <= 2 * MARGIN; start++) {
        for (size_t i = 0; i < LEN(x); i++) x[i] = copy[i] = expected[i] = 1 + (double)i;
        gaussfill_rng *twin;
        OK(gaussfill_clone(rng, &twin));
        OK(gaussfill_add_each_normal_f64(twin, expected + MARGIN, LONG, &zero, 1, copy + start, LONG));
        OK(gaussfill_add_each_normal_f64(rng, x + MARGIN, LONG, &zero, 1, x + start, LONG));
        CHECK(memcmp(x, expected, sizeof x) == 0);

        /* A gamma comes back to its parameters when it rejects a sample. */
        memcpy(x, copy, sizeof x);
        OK(gaussfill_fill_each_gamma_f64(twin, expected + MARGIN, LONG, copy + start, LONG, copy + 9, 1));
        OK(gaussfill_fill_each_gamma_f64(rng, x + MARGIN, LONG, x + start, LONG, x + 9, 1));
        CHECK(memcmp(x, expected, sizeof x) == 0);
        gaussfill_free(twin);
    }
}

static void test_sums_of_counts_stop_at_the_largest(void) {
    uint64_t counts[] = {3, UINT64_MAX - 2};
    OK(gaussfill_add_binomial_u64(rng, counts, 2, 5, 1.0));
    CHECK(counts[0] == 8 && counts[1] == UINT64_MAX);
}

static void test_generators(void) {
    gaussfill_rng *made, *other;
    const unsigned char key[32] = {42};
    OK(gaussfill_from_key(key, sizeof key, &made));
    other = gaussfill_new(42);
    CHECK(is_at(made, save(other)));
    CHECK((uintptr_t)made % 64 == 0 && (uintptr_t)other % 64 == 0);
    gaussfill_free(made), gaussfill_free(other), gaussfill_free(NULL);

    OK(gaussfill_from_os(&made));
    OK(gaussfill_from_os(&other));
    CHECK(!is_at(made, save(other)));
    gaussfill_free(made), gaussfill_free(other);

    REFUSED(BAD_LENGTH, "key has 31 bytes", gaussfill_from_key(key, 31, &spare.rng));
    REFUSED(BAD_POINTER, "made is null", gaussfill_from_os(NULL));
    REFUSED(BAD_POINTER, "made is null", gaussfill_clone(rng, NULL));
    REFUSED(BAD_POINTER, "rng is null", gaussfill_substream(NULL, 1, &spare.rng));
    REFUSED(BAD_POINTER, "rng is null", gaussfill_skip(NULL, 1));
    REFUSED(BAD_PARAMETER, "method is 3", gaussfill_set_method(rng, 3));
    REFUSED(BAD_PARAMETER, "unknown backend", gaussfill_set_backend(rng, "\xff"));
    REFUSED(UNAVAILABLE, "simd128 does not run", gaussfill_set_backend(rng, "simd128"));
    REFUSED(BAD_POINTER, "name is null", gaussfill_set_backend(rng, NULL));
    REFUSED(BAD_POINTER, "out is null", gaussfill_next_bits(rng, NULL));
    REFUSED(BAD_POINTER, "out is null", gaussfill_fill_bits(rng, NULL, 1));
    REFUSED(BAD_POINTER, "out is null", gaussfill_next_normal_f64(rng, NULL));
    REFUSED(BAD_POINTER, "out is null", gaussfill_fill_normal_f64(rng, NULL, 1));
    REFUSED(BAD_POINTER, "rng is null", gaussfill_fill_normal_f64(NULL, spare.x, 1));
    OK(gaussfill_fill_normal_f64(rng, NULL, 0));
    OK(gaussfill_fill_bits(rng, NULL, 0));
}

static void test_checkpoints(void) {
    checkpoint saved = save(rng);
    gaussfill_rng *restored;
    double first, second;
    OK(gaussfill_restore(saved.bytes, saved.len, &restored));
    OK(gaussfill_next_normal_f64(rng, &first));
    OK(gaussfill_next_normal_f64(restored, &second));
    CHECK(first == second);
    gaussfill_free(restored);

    REFUSED(BAD_LENGTH, "capacity is", gaussfill_checkpoint(rng, spare.x, saved.len - 1, &spare.len));
    REFUSED(BAD_POINTER, "len is null", gaussfill_checkpoint(rng, spare.x, sizeof spare.x, NULL));
    REFUSED(BAD_CHECKPOINT, "cut short", gaussfill_restore(saved.bytes, saved.len - 1, &spare.rng));
    REFUSED(BAD_CHECKPOINT, "cut short", gaussfill_restore(NULL, 0, &spare.rng));
    for (size_t i = 0; i < saved.len; i++) {
        saved.bytes[i] ^= 1;
        REFUSED(BAD_CHECKPOINT, "checkpoint", gaussfill_restore(saved.bytes, saved.len, &spare.rng));
        saved.bytes[i] ^= 1;
    }
}

static void test_multivariate_normals(void) {
    const double mean[] = {10, 20}, lower[] = {2, 0, 1, 3}, rounded[] = {1, 0.666667, 0.666667, 0.444444};
    gaussfill_multivariate_f64 *normal;
    size_t dimension;
    double rows[] = {1, 0, 0, -1};
    OK(gaussfill_multivariate_from_factor_f64(mean, 2, lower, 4, &normal));
    OK(gaussfill_multivariate_dimension_f64(normal, &dimension));
    OK(gaussfill_correlate_f64(rows, 4, normal));
    CHECK(dimension == 2 && rows[0] == 12 && rows[1] == 21 && rows[2] == 10 && rows[3] == 17);
    OK(gaussfill_fill_rows_f64(rng, NULL, 0, normal));
    REFUSED(BAD_LENGTH, "dimension 2", gaussfill_fill_rows_f64(rng, spare.x, 3, normal));
    REFUSED(BAD_LENGTH, "dimension 2", gaussfill_correlate_f64(spare.x, 3, normal));
    REFUSED(BAD_POINTER, "distribution is null", gaussfill_fill_rows_f64(rng, spare.x, 2, NULL));
    gaussfill_multivariate_free_f64(normal);

    REFUSED(BAD_LENGTH, "has 3 entries", gaussfill_multivariate_new_f64(mean, 2, rounded, 3, &spare.normal));
    REFUSED(BAD_PARAMETER, "semidefinite", gaussfill_multivariate_new_f64(mean, 2, rounded, 4, &spare.normal));
    OK(gaussfill_multivariate_with_tolerance_f64(mean, 2, rounded, 4, 1e-6, &normal));
    gaussfill_multivariate_free_f64(normal);
}

static void test_noise_by_id(void) {
    static union {
        uint64_t ids[N];
        double x[3 * N];
    } both;
    static double expected[3 * N];
    for (size_t i = 0; i < N; i++) both.ids[i] = i;
    OK(gaussfill_fill_normal_at_f64(rng, expected, 3 * N, 5, both.ids, N));
    OK(gaussfill_fill_normal_at_f64(rng, both.x, 3 * N, 5, both.ids, N));
    CHECK(memcmp(both.x, expected, sizeof expected) == 0);
    OK(gaussfill_fill_normal_at_f64(rng, NULL, 0, 5, NULL, 0));
    REFUSED(BAD_LENGTH, "each of 2 ids", gaussfill_fill_normal_at_f64(rng, spare.x, 3, 5, both.ids, 2));
    REFUSED(BAD_LENGTH, "each of 0 ids", gaussfill_fill_normal_at_f64(rng, spare.x, 3, 5, NULL, 0));
}

static void test_transforms(void) {
    double beyond[] = {0.5, 1.5};
    REFUSED(BAD_POINTER, "overlap", gaussfill_box_muller_f64(spare.x, 2, spare.x + 1, 2));
    REFUSED(BAD_LENGTH, "u2 has 1", gaussfill_box_muller_f64(spare.x, 2, spare.x + 2, 1));
    REFUSED(BAD_PARAMETER, "u2[1] is 1.5", gaussfill_box_muller_f64(spare.x, 2, beyond, 2));
    REFUSED(BAD_PARAMETER, "[1] is 1.5", gaussfill_inverse_cdf_f64(beyond, 2));
    CHECK(beyond[0] == 0.5);
    REFUSED(BAD_POINTER, "x is null", gaussfill_exp_f64(NULL, 1));
}

static void test_a_count_that_might_not_fit_is_refused(void) {
    void *out = spare.x;
    REFUSED(BAD_PARAMETER, "not fit the type i32", gaussfill_draw_poisson_i32(rng, out, 2147483000.0));
    REFUSED(BAD_PARAMETER, "not fit the type u32", gaussfill_fill_from_geometric_u32(rng, out, N, 1e-9));
    REFUSED(BAD_PARAMETER, "not fit the type f32", gaussfill_add_binomial_f32(rng, out, N, 1 << 25, 0.5));
    REFUSED(BAD_PARAMETER, "not fit the type i32", gaussfill_fill_each_poisson_i32(rng, out, 2, (double[]){1, 3e9}, 2));

    int counts[] = {INT32_MAX, 5};
    OK(gaussfill_fill_each_binomial_i32(rng, counts, 2, counts, 2, &(double){1}, 1));
    OK(gaussfill_add_integers_i32(rng, counts, 2, 3, 3));
    CHECK(counts[0] == INT32_MAX && counts[1] == 8);
}

static void test_integers(void) {
    void *out = spare.x;
    REFUSED(BAD_PARAMETER, "empty: low is 1 and high is -1", gaussfill_draw_integers_i32(rng, out, 1, -1));
    const int64_t lows[] = {-4, 9}, highs[] = {-4, 8};
    REFUSED(BAD_PARAMETER, "at index 1", gaussfill_fill_each_integers_i64(rng, out, 2, lows, 2, highs, 2));
    int64_t own[2];
    OK(gaussfill_fill_each_integers_i64(rng, own, 2, lows, 2, lows, 2));
    CHECK(own[0] == -4 && own[1] == 9);
}

static void test_bad_weights(void) {
    void *out = spare.x;
    const struct {
        double weights[2];
        const char *cause;
    } cases[] = {{{1, -1}, "[1] is -1"}, {{1, NAN}, "[1] is NaN"}, {{INFINITY, 1}, "[0] is inf"}, {{0, 0}, "all 0"}};
    for (size_t i = 0; i < LEN(cases); i++) {
        const double *bad = cases[i].weights;
        const char *cause = cases[i].cause;
        REFUSED(BAD_PARAMETER, cause, gaussfill_categorical_new_f64(bad, 2, &spare.table));
        REFUSED(BAD_PARAMETER, cause, gaussfill_fill_each_categorical_f64_i32(rng, out, 1, bad, 2, 2));
        REFUSED(BAD_PARAMETER, cause, gaussfill_fill_each_categorical_f64_i32(rng, out, N, bad, 2, 2));
        REFUSED(BAD_PARAMETER, cause, gaussfill_choose_distinct_weighted_f64_u64(rng, out, 1, bad, 2));
        REFUSED(BAD_PARAMETER, cause, gaussfill_fill_from_multinomial_f64_i32(rng, out, N, 5, bad, 2));
        REFUSED(BAD_PARAMETER, cause, gaussfill_fill_from_dirichlet_f64(rng, out, N, bad, 2));
    }
    REFUSED(BAD_LENGTH, "weights is empty", gaussfill_categorical_new_f32(NULL, 0, &spare.table));
    REFUSED(BAD_LENGTH, "weights is empty", gaussfill_fill_each_categorical_f32_u32(rng, out, N, NULL, 0, 0));
    REFUSED(BAD_LENGTH, "weights is empty", gaussfill_fill_from_multinomial_f32_u32(rng, out, 0, 5, NULL, 0));
    REFUSED(BAD_LENGTH, "dimension 0", gaussfill_fill_from_dirichlet_f32(rng, out, N, NULL, 0));
    REFUSED(BAD_POINTER, "table is null", gaussfill_draw_categorical_i32(rng, out, NULL));
    REFUSED(BAD_POINTER, "table is null", gaussfill_fill_from_categorical_i32(rng, out, N, NULL));
    gaussfill_categorical_free(NULL);
}

static void test_each_sample_may_have_its_own_row(void) {
    void *out = spare.x;
    const double weights[] = {0, 2, 0, 0, 0, 3};
    const int trials[] = {7, 9, -1};
    int indices[2], counts[6];
    double shares[6];
    OK(gaussfill_fill_each_categorical_f64_i32(rng, indices, 2, weights, 6, 3));
    OK(gaussfill_fill_each_multinomial_f64_i32(rng, counts, 6, trials, 2, weights, 6, 3));
    OK(gaussfill_fill_each_dirichlet_f64(rng, shares, 6, weights, 6, 3));
    CHECK(indices[0] == 1 && indices[1] == 2 && counts[1] == 7 && counts[5] == 9 && shares[1] == 1 && shares[5] == 1);
    OK(gaussfill_fill_each_multinomial_f64_i32(rng, counts, 6, trials, 2, weights, 3, 3));
    CHECK(counts[1] == 7 && counts[4] == 9);

    REFUSED(BAD_LENGTH, "weights has 6", gaussfill_fill_each_categorical_f64_i32(rng, out, 3, weights, 6, 3));
    REFUSED(BAD_LENGTH, "weights has 6", gaussfill_fill_each_categorical_f64_i32(rng, out, 3, weights, 6, SIZE_MAX));
    REFUSED(BAD_LENGTH, "weights has 6", gaussfill_fill_each_multinomial_f64_i32(rng, out, 9, trials, 1, weights, 6, 3));
    REFUSED(BAD_LENGTH, "trials has 2", gaussfill_fill_each_multinomial_f64_i32(rng, out, 9, trials, 2, weights, 3, 3));
    REFUSED(BAD_LENGTH, "alphas has 6", gaussfill_fill_each_dirichlet_f64(rng, out, 3, weights, 6, 3));
    REFUSED(BAD_LENGTH, "rows has 7", gaussfill_fill_from_multinomial_f64_i32(rng, out, 7, 5, weights, 3));
    REFUSED(BAD_LENGTH, "rows has 7", gaussfill_fill_from_dirichlet_f64(rng, out, 7, weights, 3));
    REFUSED(BAD_PARAMETER, "trials is -1", gaussfill_fill_from_multinomial_f64_i32(rng, out, 3, -1, weights, 3));
    REFUSED(BAD_PARAMETER, "trials[2] is -1", gaussfill_fill_each_multinomial_f64_i32(rng, out, 9, trials, 3, weights, 3, 3));

    /* No samples have no rows, and the rows may be the output itself. */
    OK(gaussfill_fill_each_categorical_f64_i32(rng, NULL, 0, NULL, 0, 3));
    OK(gaussfill_fill_each_multinomial_f64_i32(rng, NULL, 0, NULL, 0, NULL, 0, 3));
    OK(gaussfill_fill_each_dirichlet_f64(rng, NULL, 0, NULL, 0, 3));
    OK(gaussfill_fill_each_dirichlet_f64(rng, shares, 6, shares, 6, 3));
    CHECK(shares[1] == 1 && shares[5] == 1);
}

static void test_items_of_any_size_get_one_order(void) {
    enum { LARGEST = 70 };
    static unsigned char original[1 + N * LARGEST], moved[sizeof original];
    for (size_t i = 0; i < sizeof original; i++) original[i] = (unsigned char)(i % 251);
    for (size_t size = 1; size <= LARGEST; size++) {
        gaussfill_rng *twin;
        size_t order[N];
        for (size_t i = 0; i < N; i++) order[i] = i;
        memcpy(moved, original, sizeof original);
        OK(gaussfill_clone(rng, &twin));
        OK(gaussfill_shuffle(twin, order, N, sizeof *order));
        OK(gaussfill_shuffle(rng, moved + 1, N, size));
        for (size_t i = 0; i < N; i++) CHECK(memcmp(moved + 1 + i * size, original + 1 + order[i] * size, size) == 0);
        CHECK(is_at(rng, save(twin)));
        gaussfill_free(twin);
    }
    OK(gaussfill_shuffle(rng, NULL, 0, 5));
    REFUSED(BAD_POINTER, "items is null", gaussfill_shuffle(rng, NULL, 2, 8));
    REFUSED(BAD_LENGTH, "-1 items of 8 bytes", gaussfill_shuffle(rng, spare.x, SIZE_MAX, 8));
    REFUSED(BAD_LENGTH, "2 items of 0 bytes", gaussfill_shuffle(rng, spare.x, 2, 0));
}

static void test_too_many_distinct_choices(void) {
    void *out = spare.x;
    REFUSED(BAD_PARAMETER, "only 5 are possible", gaussfill_choose_distinct_i32(rng, out, 6, 5));
    REFUSED(BAD_PARAMETER, "only 0 are possible", gaussfill_choose_distinct_i64(rng, out, 1, -5));
    REFUSED(BAD_PARAMETER, "only 1 are", gaussfill_choose_distinct_weighted_f32_i32(rng, out, 2, (float[]){0, 1}, 2));
}

static void test_running_out_of_memory(void) {
    const double one = 1;
    const checkpoint saved = save(rng);
    out_of_memory = true;
    CHECK(gaussfill_new(1) == NULL && strstr(gaussfill_last_error(), "out of memory") != NULL);
    REFUSED(OUT_OF_MEMORY, "out of memory", gaussfill_clone(rng, &spare.rng));
    REFUSED(OUT_OF_MEMORY, "out of memory", gaussfill_restore(saved.bytes, saved.len, &spare.rng));
    REFUSED(OUT_OF_MEMORY, "out of memory", gaussfill_multivariate_new_f64(&one, 1, &one, 1, &spare.normal));
    REFUSED(OUT_OF_MEMORY, "5600 bytes", gaussfill_fill_each_normal_f64(rng, spare.x, N, spare.x, N, &one, 1));
    void *out = spare.x;
    REFUSED(OUT_OF_MEMORY, "out of memory", gaussfill_categorical_new_f64(&one, 1, &spare.table));
    REFUSED(OUT_OF_MEMORY, "out of memory", gaussfill_choose_distinct_i32(rng, out, 10, 40));
    REFUSED(OUT_OF_MEMORY, "out of memory", gaussfill_fill_from_multinomial_f64_i32(rng, out, N, 5, &one, 1));
    REFUSED(OUT_OF_MEMORY, "out of memory", gaussfill_fill_each_binomial_i32(rng, out, 2, (int[]){1, 2}, 2, &one, 1));

    /* An elementwise fill needs none, and nor does a shuffle. */
    static double x[N];
    OK(gaussfill_shuffle(rng, x, 10, 72));
    OK(gaussfill_fill_each_normal_f64(rng, x, N, spare.x, N, &one, 1));
    out_of_memory = false;
}

static void *fail_on_another_thread(void *unused) {
    CHECK(strcmp(gaussfill_last_error(), "") == 0);
    CHECK(gaussfill_exp_f32(NULL, 1) == GAUSSFILL_BAD_POINTER);
    return unused;
}

static void test_each_thread_has_its_own_message(void) {
    pthread_t thread;
    CHECK(gaussfill_skip(NULL, 1) == GAUSSFILL_BAD_POINTER);
    CHECK(pthread_create(&thread, NULL, fail_on_another_thread, NULL) == 0 && pthread_join(thread, NULL) == 0);
    CHECK(strcmp(gaussfill_last_error(), "rng is null") == 0);
}

int main(void) {
    rng = gaussfill_new(1);
    test_catalogue();
    test_misaligned_results();
    test_a_draw_does_not_depend_on_earlier_parameters();
    test_a_parameter_may_overlap_the_output();
    test_sums_of_counts_stop_at_the_largest();
    test_a_count_that_might_not_fit_is_refused();
    test_integers();
    test_bad_weights();
    test_each_sample_may_have_its_own_row();
    test_items_of_any_size_get_one_order();
    test_too_many_distinct_choices();
    test_generators();
    test_checkpoints();
    test_multivariate_normals();
    test_noise_by_id();
    test_transforms();
    test_running_out_of_memory();
    test_each_thread_has_its_own_message();
    gaussfill_free(rng);
}
