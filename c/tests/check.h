/* Assertions for the C and C++ tests, which NDEBUG does not turn off. */

#ifndef CHECK_H
#define CHECK_H

#include <gaussfill.h>
#include <stdio.h>
#include <stdlib.h>

#define LEN(array) (sizeof(array) / sizeof *(array))

#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition))

#define OK(call) CHECK((call) == GAUSSFILL_OK)

static inline void check_failed(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: failed: %s\nlast error: %s\n", file, line, condition, gaussfill_last_error());
    abort();
}

#endif
