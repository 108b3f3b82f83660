/* The C interface gives every known answer, by each function that can. */

#include "known_answers.h"

#include <math.h>

#include "numbers.h"

static gaussfill_rng *generator_of(const known_answer *known) {
    gaussfill_rng *rng = gaussfill_new(known->seed);
    OK(gaussfill_set_method(rng, known->method));
    if (known->has_substream) {
        gaussfill_rng *root = rng;
        OK(gaussfill_substream(root, known->substream, &rng));
        gaussfill_free(root);
    }
    OK(gaussfill_skip(rng, known->position));
    return rng;
}

static void fill_rows(const known_answer *known, gaussfill_rng *rng, void *out) {
    const size_t d = dimension_of(known);
    if (has_type(known, "f32")) {
        float entries[MOST_PARAMETERS];
        for (size_t i = 0; i < known->parameter_count; i++) entries[i] = (float)known->parameters[i];
        gaussfill_multivariate_f32 *normal;
        OK(gaussfill_multivariate_new_f32(entries, d, entries + d, d * d, &normal));
        OK(gaussfill_fill_rows_f32(rng, out, known->count, normal));
        gaussfill_multivariate_free_f32(normal);
    } else {
        gaussfill_multivariate_f64 *normal;
        OK(gaussfill_multivariate_new_f64(known->parameters, d, known->parameters + d, d * d, &normal));
        OK(gaussfill_fill_rows_f64(rng, out, known->count, normal));
        gaussfill_multivariate_free_f64(normal);
    }
}

/* Calls the function for the type of the answer. */
#define TYPED(function, ...) OK(has_type(known, "f32") ? function##_f32(__VA_ARGS__) : function##_f64(__VA_ARGS__))

static void fill_by_id(const known_answer *known, const gaussfill_rng *rng, void *out) {
    uint64_t *ids = repeated(U64, id_count(known), 0);
    for (size_t i = 0; i < id_count(known); i++) ids[i] = id_at(known, i);
    TYPED(gaussfill_fill_normal_at, rng, out, known->count, (uint64_t)known->parameters[0], ids, id_count(known));
    free(ids);
}

static void fill_transformed(const known_answer *known, gaussfill_rng *rng, void *out, size_t size) {
    const size_t n = known->count;
    const double low = uniform_bound(known, 0), high = uniform_bound(known, 1);
    OK(has_type(known, "f32") ? gaussfill_fill_from_uniform_f32(rng, out, n, (float)low, (float)high)
                              : gaussfill_fill_from_uniform_f64(rng, out, n, low, high));
    if (is_named(known, "transform-box-muller")) {
        void *second_half = (char *)out + n / 2 * size;
        TYPED(gaussfill_box_muller, out, n / 2, second_half, n / 2);
    } else if (is_named(known, "transform-inverse-cdf")) {
        TYPED(gaussfill_inverse_cdf, out, n);
    } else if (is_named(known, "transform-normal-cdf")) {
        TYPED(gaussfill_normal_cdf, out, n);
    } else if (is_named(known, "transform-exp")) {
        TYPED(gaussfill_exp, out, n);
    } else if (is_named(known, "transform-ln")) {
        TYPED(gaussfill_ln, out, n);
    } else {
        CHECK(!"this kind of line is known");
    }
}

static void fill_dirichlet(const known_answer *known, gaussfill_rng *rng, void *out) {
    const size_t n = known->count, k = known->parameter_count;
    float alphas[MOST_PARAMETERS];
    if (has_type(known, "f32")) {
        for (size_t i = 0; i < k; i++) alphas[i] = (float)known->parameters[i];
        OK(gaussfill_fill_from_dirichlet_f32(rng, out, n, alphas, k));
    } else {
        OK(gaussfill_fill_from_dirichlet_f64(rng, out, n, known->parameters, k));
    }
}

static void fill(const known_answer *known, number_type type, verb_kind verb, gaussfill_rng *rng, void *out) {
    const size_t n = known->count;
    if (is_named(known, "words") && verb == DRAW) {
        for (size_t i = 0; i < n; i++) OK(gaussfill_next_bits(rng, (uint64_t *)out + i));
    } else if (is_named(known, "words")) {
        OK(gaussfill_fill_bits(rng, out, n));
    } else if (is_named(known, "standard-normal") && verb == DRAW) {
        for (size_t i = 0; i < n; i++) TYPED(gaussfill_next_normal, rng, (void *)((char *)out + i * size_of(type)));
    } else if (is_named(known, "standard-normal")) {
        TYPED(gaussfill_fill_normal, rng, out, n);
    } else if (is_named(known, "multivariate-normal")) {
        fill_rows(known, rng, out);
    } else if (is_named(known, "dirichlet")) {
        fill_dirichlet(known, rng, out);
    } else if (is_named(known, "normal-at")) {
        fill_by_id(known, rng, out);
    } else {
        fill_transformed(known, rng, out, size_of(type));
    }
}

/* Adding to -0.0 changes no number, not even a zero's sign. */
static void *new_output(const known_answer *known, number_type type, verb_kind verb) {
    return repeated(type, known->count, verb == ADD || verb == ADD_EACH ? -0.0 : 7);
}

/* Tests each type that holds the samples of a distribution of the catalogue, and says whether there is one. */
static bool test_catalogue(const known_answer *known, verb_kind verb) {
    const bool counts = has_type(known, "u64");
    const size_t n = known->count;
    bool found = false;
    for (const distribution *subject = CATALOGUE; subject < CATALOGUE + LEN(CATALOGUE); subject++) {
        const double greatest = subject->type == F32 ? 0x1p24 : size_of(subject->type) == 4 ? INT32_MAX : HUGE_VAL;
        if (!is_named(known, subject->name)) continue;
        if (counts ? !fits(known, 0, greatest) : !has_type(known, TYPE_NAMES[subject->type])) continue;
        CHECK(subject->parameter_count == known->parameter_count);
        found = true;

        gaussfill_rng *rng = generator_of(known);
        void *out = new_output(known, subject->type, verb), *widened = repeated(U64, n, 0);
        arguments given = repeated_arguments(subject, n, known->parameters);
        sample(subject, verb, rng, out, n, &given);
        for (size_t i = 0; counts && i < n; i++) set_number(U64, widened, i, number_at(subject->type, out, i));
        check_answer(known, counts ? widened : out);
        free(out), free(widened), free_arguments(&given), gaussfill_free(rng);
    }
    return found;
}

/* Tests integers, choices and rows of counts as one type, and says whether the answer is for one of those. */
#define DEFINE_TEST(T, S, least, greatest)                                                                                \
    static bool test_##S(const known_answer *known, verb_kind verb) {                                                     \
        if (!fits(known, least, greatest)) return false;                                                                  \
        const size_t n = known->count, k = known->parameter_count;                                                        \
        const double *weights = known->parameters;                                                                        \
        const T first = k > 0 ? (T)known->integers[0] : 0, second = k > 1 ? (T)known->integers[1] : 0;                    \
        gaussfill_rng *rng = generator_of(known);                                                                         \
        T *out = calloc(n, sizeof *out), *firsts = calloc(n, sizeof *firsts);                                             \
        uint64_t *widened = repeated(U64, n, 0);                                                                          \
        bool found = true;                                                                                                \
        if (is_named(known, "integers")) {                                                                                \
            for (size_t i = 0; i < n; i++) firsts[i] = first;                                                             \
            for (size_t i = 0; verb == DRAW && i < n; i++) OK(gaussfill_draw_integers_##S(rng, out + i, first, second));  \
            if (verb == FILL_FROM) OK(gaussfill_fill_from_integers_##S(rng, out, n, first, second));                      \
            if (verb == ADD) OK(gaussfill_add_integers_##S(rng, out, n, first, second));                                  \
            if (verb == FILL_EACH) OK(gaussfill_fill_each_integers_##S(rng, out, n, firsts, n, &second, 1));              \
            if (verb == ADD_EACH) OK(gaussfill_add_each_integers_##S(rng, out, n, firsts, n, &second, 1));                \
        } else if (is_named(known, "categorical")) {                                                                      \
            gaussfill_categorical *table;                                                                                 \
            OK(gaussfill_categorical_new_f64(weights, k, &table));                                                        \
            for (size_t i = 0; verb == DRAW && i < n; i++) OK(gaussfill_draw_categorical_##S(rng, out + i, table));       \
            if (verb == FILL_FROM || verb == ADD) OK(gaussfill_fill_from_categorical_##S(rng, out, n, table));            \
            if (verb == FILL_EACH) OK(gaussfill_fill_each_categorical_f64_##S(rng, out, n, weights, k, k));               \
            for (size_t i = 0; verb == ADD_EACH && i < n; i++) {                                                          \
                OK(gaussfill_fill_each_categorical_f64_##S(rng, out + i, 1, weights, k, k));                              \
            }                                                                                                             \
            gaussfill_categorical_free(table);                                                                            \
        } else if (is_named(known, "shuffle")) {                                                                          \
            for (size_t i = 0; i < n; i++) out[i] = (T)i;                                                                 \
            OK(gaussfill_shuffle(rng, out, n, sizeof *out));                                                              \
        } else if (is_named(known, "choose-distinct")) {                                                                  \
            OK(gaussfill_choose_distinct_##S(rng, out, n, first));                                                        \
        } else if (is_named(known, "choose-distinct-weighted")) {                                                         \
            OK(gaussfill_choose_distinct_weighted_f64_##S(rng, out, n, weights, k));                                      \
        } else if (is_named(known, "multinomial") && verb < FILL_EACH) {                                                  \
            OK(gaussfill_fill_from_multinomial_f64_##S(rng, out, n, first, weights + 1, k - 1));                          \
        } else if (is_named(known, "multinomial")) {                                                                      \
            for (size_t i = 0; i < n; i++) firsts[i] = first;                                                             \
            OK(gaussfill_fill_each_multinomial_f64_##S(rng, out, n, firsts, n / (k - 1), weights + 1, k - 1, k - 1));     \
        } else {                                                                                                          \
            found = false;                                                                                                \
        }                                                                                                                 \
        for (size_t i = 0; i < n; i++) widened[i] = (uint64_t)out[i];                                                     \
        if (found) check_answer(known, widened);                                                                          \
        free(out), free(firsts), free(widened), gaussfill_free(rng);                                                      \
        return found;                                                                                                     \
    }
DEFINE_TEST(int, i32, INT32_MIN, INT32_MAX)
DEFINE_TEST(unsigned, u32, 0, UINT32_MAX)
DEFINE_TEST(int64_t, i64, -INFINITY, has_type(known, "i64") ? INFINITY : NEAR_INT64_MAX)
DEFINE_TEST(uint64_t, u64, 0, INFINITY)

static void test(const known_answer *known) {
    const number_type type = has_type(known, "f32") ? F32 : has_type(known, "f64") ? F64 : U64;
    for (verb_kind verb = DRAW; verb < VERB_COUNT; verb++) {
        if (test_catalogue(known, verb)) continue;
        if (test_i32(known, verb) + test_u32(known, verb) + test_i64(known, verb) + test_u64(known, verb) > 0) continue;
        gaussfill_rng *rng = generator_of(known);
        void *out = new_output(known, type, verb);
        fill(known, type, verb, rng, out);
        check_answer(known, out);
        free(out);
        gaussfill_free(rng);
    }
}

int main(void) { for_each_known_answer(test); }
