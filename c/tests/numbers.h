/* Arrays and parameters whose type is known only at run time, for the C tests. */

#ifndef NUMBERS_H
#define NUMBERS_H

#include "catalogue.h"
#include "check.h"

static const char *const TYPE_NAMES[] = {"f32", "f64", "u64", "i64", "u32", "i32", "u8", "i8", "bool"};

static inline size_t size_of(number_type type) { return (size_t[]){4, 8, 8, 8, 4, 4, 1, 1, 1}[type]; }

/* A value that is no count of an integer type sets all of its bits. */
static inline void set_number(number_type type, void *array, size_t index, double value) {
    const uint64_t count = value >= 0 && value < (size_of(type) == 8 ? 0x1p63 : 0x1p31) ? (uint64_t)value : UINT64_MAX;
    if (type == F32) ((float *)array)[index] = (float)value;
    if (type == F64) ((double *)array)[index] = value;
    if (type == U64 || type == I64) ((uint64_t *)array)[index] = count;
    if (type == U32 || type == I32) ((uint32_t *)array)[index] = (uint32_t)count;
    if (type == U8 || type == I8) ((uint8_t *)array)[index] = (uint8_t)count;
    if (type == BOOL) ((gaussfill_bool *)array)[index] = count > 0;
}

/* Integers are read as counts, with no sign. */
static inline double number_at(number_type type, const void *array, size_t index) {
    if (type == F32) return ((const float *)array)[index];
    if (type == F64) return ((const double *)array)[index];
    if (size_of(type) == 8) return (double)((const uint64_t *)array)[index];
    return size_of(type) == 4 ? ((const uint32_t *)array)[index] : ((const uint8_t *)array)[index];
}

/* A new array of `len` copies of a value. */
static inline void *repeated(number_type type, size_t len, double value) {
    void *array = malloc(len * size_of(type));
    CHECK(array != NULL);
    for (size_t i = 0; i < len; i++) set_number(type, array, i, value);
    return array;
}

/* New arrays of `len` copies of each of a distribution's `parameters`. */
static inline arguments repeated_arguments(const distribution *subject, size_t len, const double *parameters) {
    arguments given = {0};
    for (size_t k = 0; k < subject->parameter_count; k++) {
        given.values[k] = repeated(subject->parameters[k].type, len, parameters[k]);
        given.lens[k] = len;
    }
    return given;
}

static inline void free_arguments(arguments *given) {
    for (size_t k = 0; k < LEN(given->values); k++) free(given->values[k]);
}

/* As the distribution's own `call`, but DRAW draws n times. */
static inline void sample(const distribution *subject, verb_kind verb, gaussfill_rng *rng, void *out, size_t n,
                          const arguments *given) {
    for (size_t i = 0; i < (verb == DRAW ? n : 1); i++) {
        OK(subject->call(verb, rng, (char *)out + i * size_of(subject->type), n, given));
    }
}

/* Sets `parameters` to values of `pool`, at random, until the distribution takes them. */
static inline void choose_parameters(const distribution *subject, gaussfill_rng *chooser, const double *pool,
                                     size_t pool_len, double *parameters) {
    for (int attempt = 0;; attempt++) {
        CHECK(attempt < 10000);
        uint64_t words[4];
        OK(gaussfill_fill_bits(chooser, words, LEN(words)));
        for (size_t k = 0; k < subject->parameter_count; k++) parameters[k] = pool[words[k] % pool_len];
        arguments given = repeated_arguments(subject, 1, parameters);
        gaussfill_status status = subject->call(FILL_FROM, chooser, NULL, 0, &given);
        free_arguments(&given);
        if (status == GAUSSFILL_OK) return;
    }
}

#endif
