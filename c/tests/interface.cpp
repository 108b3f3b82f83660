// What the C++ header adds to the C interface: ownership, ranges, exceptions and the standard's concept.

#include <algorithm>
#include <array>
#include <cmath>
#include <gaussfill.hpp>
#include <numeric>
#include <random>

#include "check.h"
#include "throws.hpp"

using gaussfill::generator;

#if __cplusplus >= 202002L
static_assert(std::uniform_random_bit_generator<generator>);
#endif

// A count is never rounded from a real number, and an array is never read as another type.
static_assert(!std::is_convertible_v<double, gaussfill::parameter<std::uint64_t>>);
static_assert(!std::is_convertible_v<std::vector<float>, gaussfill::parameter<double>>);

static void test_ownership() {
    generator original(1), copy = original, assigned(2);
    assigned = original;
    const auto word = original();
    CHECK(copy() == word && assigned() == word);

    generator moved = std::move(copy);
    CHECK(moved() == original());
    CHECK(throws(GAUSSFILL_BAD_POINTER, "rng is null", [&] { copy(); }));
    copy = generator::restore(original.checkpoint());
    CHECK(copy() == original());

    CHECK(generator::from_key(std::array<unsigned char, 32>{42})() == generator(42)());
    CHECK(generator::from_os()() != generator::from_os()());
}

static void test_any_contiguous_range_will_do() {
    std::vector<float> vector(3);
    std::array<float, 3> array;
    float built_in[3], viewed[3];
    const float means[] = {1, 1, 1};
    generator(1).fill_from_normal(vector, 1, 2);
    generator(1).fill_from_normal(array, means, 2.0);
    generator(1).fill_from_normal(built_in, gaussfill::span(means, 3), std::vector{2.0f, 2.0f, 2.0f});
    generator(1).fill_from_normal(gaussfill::span(viewed, 3), 1.0f, std::array{2.0f});
    for (const float *other : {array.data(), built_in, viewed}) CHECK(std::equal(other, other + 3, vector.begin()));

    std::vector<double> none;
    generator(1).add_normal(none, none, 1);
}

static void test_a_failure_throws_and_changes_nothing() {
    generator rng(1);
    std::vector<double> x(3, 7.0), none;
    CHECK(throws(GAUSSFILL_BAD_PARAMETER, "std_dev is -1", [&] { rng.fill_from_normal(x, 0, -1); }));
    CHECK(throws(GAUSSFILL_BAD_PARAMETER, "trials", [&] { rng.draw_binomial(UINT64_MAX, 0.5); }));
    CHECK(throws(GAUSSFILL_BAD_LENGTH, "mean has 0 elements", [&] { rng.add_normal(x, none, 1); }));
    CHECK(throws(GAUSSFILL_BAD_CHECKPOINT, "not a gaussfill checkpoint", [&] { generator::restore(x); }));
    CHECK(throws(GAUSSFILL_BAD_PARAMETER, "unknown backend", [&] { rng.set_backend("abacus"); }));
    CHECK(x == std::vector(3, 7.0) && rng.checkpoint() == generator(1).checkpoint());
}

static void test_a_count_is_never_cut_from_a_real_number() {
    generator rng(0);
    std::array<double, 1> x;
    const std::array<std::uint64_t, 1> ids{};
    CHECK(throws(GAUSSFILL_BAD_PARAMETER, "10.7", [&] { rng.draw_binomial(10.7, 1.0); }));
    for (double bad : {0.5, -1.0, 0x1p64, std::nan("")}) {
        CHECK(throws(GAUSSFILL_BAD_PARAMETER, "not a whole number", [&] { rng.skip(bad); }));
        CHECK(throws(GAUSSFILL_BAD_PARAMETER, "not a whole number", [&] { rng.substream(bad); }));
        CHECK(throws(GAUSSFILL_BAD_PARAMETER, "not a whole number", [&] { rng.fill_normal_at(x, bad, ids); }));
        CHECK(throws(GAUSSFILL_BAD_PARAMETER, "not a whole number", [&] { generator{bad}; }));
    }
    CHECK(rng.checkpoint() == generator(0).checkpoint());
    CHECK(rng.draw_binomial(10.0, 1.0) == 10 && rng.draw_binomial(10, 1.0) == 10);
    CHECK(rng.substream(1e9)() == rng.substream(1'000'000'000)() && generator(-1)() == generator(UINT64_MAX)());
}

static void test_multivariate_normals() {
    using normal = gaussfill::multivariate_normal<double>;
    const std::array mean{10.0, 20.0};
    const normal factored = normal::from_factor(mean, {2, 0, 1, 3});
    std::array rows{1.0, 0.0, 0.0, -1.0};
    factored.correlate(rows);
    CHECK(factored.dimension() == 2 && (rows == std::array{12.0, 21.0, 10.0, 17.0}));

    const std::array rounded{1.0, 0.666667, 0.666667, 0.444444};
    CHECK(throws(GAUSSFILL_BAD_PARAMETER, "semidefinite", [&] { normal(mean, rounded); }));
    CHECK(normal(mean, rounded, 1e-6).dimension() == 2);
}

static void test_the_standard_library_runs_on_it() {
    generator rng(1);
    std::vector<int> sorted(100);
    std::iota(sorted.begin(), sorted.end(), 0);
    std::vector<int> shuffled = sorted;
    std::shuffle(shuffled.begin(), shuffled.end(), rng);
    CHECK(shuffled != sorted && std::is_permutation(shuffled.begin(), shuffled.end(), sorted.begin()));
}

int main() {
    test_ownership();
    test_any_contiguous_range_will_do();
    test_a_failure_throws_and_changes_nothing();
    test_a_count_is_never_cut_from_a_real_number();
    test_multivariate_normals();
    test_the_standard_library_runs_on_it();
}
