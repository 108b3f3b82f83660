/* Reads tests/known_answers.txt, whose header explains it, for the C and C++ tests. */

#ifndef KNOWN_ANSWERS_H
#define KNOWN_ANSWERS_H

#include <inttypes.h>
#include <stdbool.h>
#include <string.h>

#include "check.h"

enum { MOST_PARAMETERS = 32 };

typedef struct {
    char line[1024];
    uint64_t seed, substream, position;
    bool has_substream;
    size_t count;
    gaussfill_method method;
    char type[4], name[64];
    double parameters[MOST_PARAMETERS];
    /* The same, read as integers. A negative one wraps. */
    uint64_t integers[MOST_PARAMETERS];
    size_t parameter_count;
    uint64_t first, last, digest;
} known_answer;

static inline gaussfill_method method_named(const char *name) {
    if (strcmp(name, "polar") == 0) return GAUSSFILL_METHOD_POLAR;
    if (strcmp(name, "inverse-cdf") == 0) return GAUSSFILL_METHOD_INVERSE_CDF;
    CHECK(strcmp(name, "box-muller") == 0);
    return GAUSSFILL_METHOD_BOX_MULLER;
}

/* Reads the next answer, unless the file has ended. */
static inline bool read_known_answer(FILE *file, known_answer *known) {
    do {
        if (!fgets(known->line, sizeof known->line, file)) return false;
    } while (known->line[0] == '#' || known->line[0] == '\n');

    char substream[32], method[32], word[64];
    int used;
    CHECK(sscanf(known->line, "%" SCNu64 " %31s %" SCNu64 " %zu %31s %3s %63s%n", &known->seed, substream,
                 &known->position, &known->count, method, known->type, known->name, &used) == 7);
    known->has_substream = strcmp(substream, "-") != 0;
    known->substream = strtoull(substream, NULL, 10);
    known->method = method_named(method);

    const char *rest = known->line + used;
    for (known->parameter_count = 0;; known->parameter_count++) {
        CHECK(sscanf(rest, "%63s%n", word, &used) == 1);
        rest += used;
        if (strcmp(word, "=") == 0) break;
        CHECK(known->parameter_count < MOST_PARAMETERS);
        known->parameters[known->parameter_count] = strtod(word, NULL);
        known->integers[known->parameter_count] = strtoull(word, NULL, 10);
    }
    CHECK(sscanf(rest, "%" SCNx64 " %" SCNx64 " %" SCNx64, &known->first, &known->last, &known->digest) == 3);
    return true;
}

static inline bool is_named(const known_answer *known, const char *name) { return strcmp(known->name, name) == 0; }

static inline bool has_type(const known_answer *known, const char *type) { return strcmp(known->type, type) == 0; }

/* Whether the samples, and the parameters that have their type, are sure to lie from least to greatest. */
static inline bool fits(const known_answer *known, double least, double greatest) {
    const double *given = known->parameters;
    if (is_named(known, "integers")) return given[0] >= least && given[1] <= greatest;
    if (is_named(known, "poisson")) return 2 * given[0] + 100 <= greatest;
    if (is_named(known, "geometric")) return 50 / given[0] <= greatest;
    if (is_named(known, "negative-binomial")) return (2 * given[0] + 200) / given[1] <= greatest;
    const bool is_bound = is_named(known, "binomial") || is_named(known, "multinomial") || is_named(known, "choose-distinct");
    return !is_bound || given[0] <= greatest;
}

/* The greatest double that an int64_t holds. */
#define NEAR_INT64_MAX 0x1.fffffffffffffp62

/* A multivariate normal's parameters are d means and d * d covariances. */
static inline size_t dimension_of(const known_answer *known) {
    size_t dimension = 1;
    while (dimension * (dimension + 1) < known->parameter_count) dimension++;
    return dimension;
}

/* The parameters of normal-at are the step, the first id, the stride of the ids, and the length of a row. */
static inline size_t id_count(const known_answer *known) { return known->count / (size_t)known->parameters[3]; }

static inline uint64_t id_at(const known_answer *known, size_t index) {
    return (uint64_t)known->parameters[1] + index * (uint64_t)known->parameters[2];
}

/* A transform runs on uniforms from bound 0 to bound 1. */
static inline double uniform_bound(const known_answer *known, int bound) {
    return known->parameter_count > 0 ? known->parameters[bound] : bound;
}

static inline uint64_t bits_at(const known_answer *known, const void *values, size_t index) {
    uint32_t narrow;
    uint64_t wide;
    if (has_type(known, "f32")) {
        memcpy(&narrow, (const float *)values + index, sizeof narrow);
        return narrow;
    }
    memcpy(&wide, (const double *)values + index, sizeof wide);
    return wide;
}

static inline void check_answer(const known_answer *known, const void *values) {
    uint64_t digest = 0;
    for (size_t i = 0; i < known->count; i++) digest += (2 * i + 1) * bits_at(known, values, i);
    CHECK(bits_at(known, values, 0) == known->first);
    CHECK(bits_at(known, values, known->count - 1) == known->last);
    CHECK(digest == known->digest);
}

/* Runs `test` on every answer in the file. The last line printed is the one that failed. */
static inline void for_each_known_answer(void (*test)(const known_answer *)) {
    FILE *file = fopen(KNOWN_ANSWERS, "r");
    CHECK(file != NULL);
    known_answer known;
    int count = 0;
    for (; read_known_answer(file, &known); count++) {
        fputs(known.line, stderr);
        test(&known);
    }
    fclose(file);
    CHECK(count > 100);
}

#endif
