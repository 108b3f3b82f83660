/* The C interface gives every known answer, by each function that can. */

#include "known_answers.h"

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

static void fill(const known_answer *known, number_type type, verb_kind verb, gaussfill_rng *rng, void *out) {
    const size_t n = known->count;
    for (const distribution *subject = CATALOGUE; subject < CATALOGUE + LEN(CATALOGUE); subject++) {
        if (is_named(known, subject->name) && subject->type == type) {
            CHECK(subject->parameter_count == known->parameter_count);
            arguments given = repeated_arguments(subject, n, known->parameters);
            sample(subject, verb, rng, out, n, &given);
            free_arguments(&given);
            return;
        }
    }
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
    } else if (is_named(known, "normal-at")) {
        fill_by_id(known, rng, out);
    } else {
        fill_transformed(known, rng, out, size_of(type));
    }
}

static void test(const known_answer *known) {
    const number_type type = has_type(known, "f32") ? F32 : has_type(known, "f64") ? F64 : U64;
    CHECK(has_type(known, TYPE_NAMES[type]));
    for (verb_kind verb = DRAW; verb < VERB_COUNT; verb++) {
        gaussfill_rng *rng = generator_of(known);
        /* Adding to -0.0 changes no number, not even a zero's sign. */
        void *out = repeated(type, known->count, verb == ADD || verb == ADD_EACH ? -0.0 : 7);
        fill(known, type, verb, rng, out);
        check_answer(known, out);
        free(out);
        gaussfill_free(rng);
    }
}

int main(void) { for_each_known_answer(test); }
