// What the C++ header adds to the C interface: ownership, ranges, exceptions and the standard's concept.

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <gaussfill.hpp>
#include <numeric>
#include <random>
#include <string>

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

/// Samples of any integer type have the values of Rust's own type.
template <class T>
static void check_integer_type() {
    const auto samples = [](auto zero) {
        generator rng(1);
        std::vector out(40, zero);
        rng.fill_from_integers(out, 1, 60);
        rng.fill_from_binomial(out, out, 0.5);
        rng.add_geometric(out, 0.1);
        rng.add_bernoulli(out, 0.5);
        out.push_back(rng.draw_poisson<decltype(zero)>(30));
        return std::vector<std::uint64_t>(out.begin(), out.end());
    };
    CHECK(samples(T{}) == samples(std::uint64_t{}));
}

static void test_any_integer_type_of_the_right_width_will_do() {
    check_integer_type<int>();
    check_integer_type<unsigned>();
    check_integer_type<long>();
    check_integer_type<unsigned long>();
    check_integer_type<long long>();
    check_integer_type<unsigned long long>();

    std::array<bool, 50> coins;
    std::vector<char> bytes(50);
    std::vector<float> mask(50);
    generator(1).fill_from_bernoulli(coins, 0.5);
    generator(1).fill_from_bernoulli(bytes, 0.5);
    generator(1).fill_from_bernoulli(mask, 0.5);
    CHECK(std::equal(coins.begin(), coins.end(), bytes.begin()) && std::equal(coins.begin(), coins.end(), mask.begin()));

    generator rng(1);
    static_assert(std::is_same_v<decltype(rng.draw_bernoulli(0.5)), bool>);
    static_assert(std::is_same_v<decltype(rng.draw_poisson(4)), std::uint64_t>);
    static_assert(std::is_same_v<decltype(rng.draw_integers(1, 6)), int>);
    static_assert(std::is_same_v<decltype(rng.draw_integers(0, bytes.size() - 1)), std::size_t>);
    CHECK(rng.draw_integers(-7, -7) == -7 && rng.draw_integers<long>(3e9, 3e9) == 3'000'000'000);
}

static void test_an_integer_is_never_wrapped() {
    generator rng(1);
    std::vector<int> ints(2);
    std::vector<std::size_t> sizes(2);
    const auto refused = [](const char *text, auto call) { return throws(GAUSSFILL_BAD_PARAMETER, text, call); };
    CHECK(refused("-1 is not a whole number from 0 to", [&] { rng.fill_from_integers(sizes, -1, -1); }));
    CHECK(refused("-1 is not", [&] { rng.draw_integers(-1, ints.size()); }));
    CHECK(refused("-1 is not", [&] { rng.choose_distinct(sizes, -1); }));
    CHECK(refused("2147483648 is not", [&] { rng.fill_from_integers(ints, 1u << 31, 0); }));
    CHECK(refused("2147483648.0", [&] { rng.choose_distinct(ints, 0x1p31); }));
    CHECK(refused("4294967297 is not", [&] { rng.fill_from_binomial(ints, 4'294'967'297, 0.5); }));
    CHECK(refused("4294967297 is not", [&] { rng.fill_from_multinomial(ints, 4'294'967'297, {1, 1}); }));
    CHECK(refused("not fit the type i32", [&] { rng.draw_poisson<int>(3e9); }));
    CHECK(rng.checkpoint() == generator(1).checkpoint());
}

static void test_weights_come_in_any_form() {
    generator rng(1);
    const std::vector<int> whole{0, 0, 5};
    gaussfill::categorical listed{0, 2}, table(whole);
    CHECK(rng.draw_categorical(listed) == 1 && rng.draw_categorical(table) == 2);
    CHECK(rng.draw_categorical({0, 1}) == 1 && rng.draw_categorical<int>(std::array{0.0f, 1.0f}) == 1);

    std::array<long, 2> pair;
    rng.fill_from_categorical(pair, {0, 1, 1, 0}, 2);
    CHECK(pair[0] == 1 && pair[1] == 0);
    rng.choose_distinct_weighted(pair, {1, 0, 1e30});
    CHECK(pair[0] == 2 && pair[1] == 0);

    std::array<int, 6> counts;
    rng.fill_from_multinomial(counts, std::array{3, 4}, whole);
    CHECK((counts == std::array{0, 0, 3, 0, 0, 4}));
    std::array<float, 3> shares;
    rng.fill_from_dirichlet(shares, whole);
    CHECK(shares[2] == 1);
    rng.fill_from_dirichlet(shares, {0, 0.5, 0});
    CHECK(shares[1] == 1);

    listed = std::move(table);
    CHECK(throws(GAUSSFILL_BAD_POINTER, "table is null", [&] { rng.draw_categorical(table); }));
}

static void test_items_of_any_type_get_one_order() {
    std::vector<int> order(100);
    std::iota(order.begin(), order.end(), 0);
    std::deque<int> deque(order.begin(), order.end());
    std::vector<std::string> strings;
    std::vector<std::unique_ptr<int>> owners;
    std::vector<bool> odd;
    for (int i : order) {
        strings.push_back(std::to_string(i));
        owners.push_back(std::make_unique<int>(i));
        odd.push_back(i % 2 == 1);
    }
    generator(1).shuffle(order);
    generator(1).shuffle(deque);
    generator(1).shuffle(strings);
    generator(1).shuffle(owners);
    generator(1).shuffle(odd);
    for (std::size_t i = 0; i < order.size(); i++) {
        CHECK(deque[i] == order[i] && strings[i] == std::to_string(order[i]));
        CHECK(*owners[i] == order[i] && odd[i] == (order[i] % 2 == 1));
    }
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
    test_any_integer_type_of_the_right_width_will_do();
    test_an_integer_is_never_wrapped();
    test_weights_come_in_any_form();
    test_items_of_any_type_get_one_order();
    test_multivariate_normals();
    test_the_standard_library_runs_on_it();
}
