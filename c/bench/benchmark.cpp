// Nanoseconds a sample from C++, beside the same call in Rust and three peers. `run` builds and starts it.
// The contestants take turns on one array, and each keeps its best time.
// C++ and Rust run two copies of one kernel, and where the linker puts a copy can move its time by a few percent.

#include <dlfcn.h>
#include <gsl/gsl_randist.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <gaussfill.hpp>
#include <memory>
#include <random>
#include <vector>

// In rust/src/lib.rs.
extern "C" {
void *rust_generator();
using rust_f32 = void(void *rng, float *out, std::size_t n, std::size_t times);
using rust_f64 = void(void *rng, double *out, std::size_t n, std::size_t times);
using rust_u64 = void(void *rng, std::uint64_t *out, std::size_t n, std::size_t times);
rust_f32 rust_draw_f32, rust_fill_f32;
rust_f64 rust_draw_f64, rust_fill_f64, rust_draw_gamma, rust_fill_gamma, rust_draw_normal, rust_draw_truncated;
rust_f64 rust_draw_changing_normal, rust_draw_changing_gamma;
rust_u64 rust_draw_poisson, rust_draw_binomial, rust_draw_two_binomials, rust_draw_changing_poisson;
using rust_int = void(void *rng, int *out, std::size_t n, std::size_t times);
using rust_bool = void(void *rng, bool *out, std::size_t n, std::size_t times);
using rust_index = void(void *rng, std::size_t *out, std::size_t n, std::size_t times);
rust_f64 rust_fill_dirichlet;
rust_int rust_draw_integers, rust_fill_integers, rust_fill_poisson, rust_fill_multinomial, rust_choose_distinct, rust_shuffle;
rust_bool rust_draw_bernoulli, rust_fill_bernoulli;
rust_index rust_draw_categorical, rust_fill_categorical;
void rust_shuffle_wide(void *rng, std::array<double, 9> *out, std::size_t n, std::size_t times);
}

namespace {

constexpr std::size_t SIZES[] = {1, 10, 100, 1000, 10'000, 100'000, 1'000'000, 30'000'000};
constexpr double SHAPE = 2.5;

/// Fills `n` elements, a number of times over.
template <class T>
using job = std::function<void(T *out, std::size_t n, std::size_t times)>;

/// The ways that a contestant has of doing a job. Its quickest counts.
template <class T>
using variants = std::vector<job<T>>;

template <class T, class Fill>
job<T> filling(Fill fill) {
    return [fill](T *out, std::size_t n, std::size_t times) mutable {
        while (times-- > 0) {
            fill(out, n);
            asm volatile("" : : "r"(out) : "memory");
        }
    };
}

template <class T, class Draw>
job<T> drawing(Draw draw) {
    return filling<T>([draw](T *out, std::size_t n) mutable {
        for (std::size_t i = 0; i < n; i++) out[i] = static_cast<T>(draw());
    });
}

template <class T>
job<T> in_rust(void (*function)(void *, T *, std::size_t, std::size_t)) {
    return [function, rng = rust_generator()](T *out, std::size_t n, std::size_t times) { function(rng, out, n, times); };
}

template <class T, class Distribution>
job<T> in_std(Distribution distribution) {
    return drawing<T>([distribution, engine = std::mt19937_64(1)]() mutable { return distribution(engine); });
}

/// On GSL's default engine, and on its two quickest.
template <class T, class Draw>
variants<T> in_gsl(Draw draw) {
    variants<T> all;
    for (const gsl_rng_type *engine : {gsl_rng_mt19937, gsl_rng_taus2, gsl_rng_gfsr4}) {
        all.push_back(drawing<T>([draw, rng = gsl_rng_alloc(engine)] { return draw(rng); }));
    }
    return all;
}

void *mkl = nullptr;

/// On each pseudo-random engine that this CPU runs, by each of the first `methods` methods.
template <class T, class... Parameters>
variants<T> in_mkl(const char *name, int methods, Parameters... parameters) {
    variants<T> all;
    if (!mkl) return all;
    const auto new_stream = reinterpret_cast<int (*)(void **, int, unsigned)>(dlsym(mkl, "vslNewStream"));
    const auto fill = reinterpret_cast<int (*)(int, void *, int, T *, Parameters...)>(dlsym(mkl, name));
    // The numbers are those of mkl_vsl_defines.h, over 2^20.
    for (int engine : {1, 2, 3, 4, 5, 8, 9, 13, 15, 16}) {
        void *stream = nullptr;
        if (new_stream(&stream, engine << 20, 1) != 0) continue;
        for (int method = 0; method < methods; method++) {
            all.push_back(filling<T>([=](T *out, std::size_t n) {
                if (fill(method, stream, static_cast<int>(n), out, parameters...) != 0) std::abort();
            }));
        }
    }
    return all;
}

template <class T>
double nanoseconds(const job<T> &work, T *out, std::size_t n) {
    const std::size_t times = 1 + std::min<std::size_t>(10'000, 200'000 / n);
    const auto start = std::chrono::steady_clock::now();
    work(out, n, times);
    const std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
    return taken.count() / static_cast<double>(n * times);
}

/// The variant that a short heat finds quickest, or none if there are none.
template <class T>
const job<T> *quickest(const variants<T> &all, T *out, std::size_t n) {
    const job<T> *winner = nullptr;
    double least = INFINITY;
    for (int round = 0; round < 3; round++) {
        for (const job<T> &variant : all) {
            const double time = nanoseconds(variant, out, std::min<std::size_t>(n, 200'000));
            if (time < least) least = time, winner = &variant;
        }
    }
    return winner;
}

template <class T>
struct race {
    const char *name;
    job<T> draw, fill, rust_draw, rust_fill;
    variants<T> standard, gsl, mkl;

    void print_row(bool single, std::size_t n) const {
        std::vector<T> out(n);
        const job<T> *contestants[] = {single ? &draw : &fill, single ? &rust_draw : &rust_fill,
                                       quickest(standard, out.data(), n), quickest(gsl, out.data(), n),
                                       quickest(mkl, out.data(), n)};
        std::vector<double> best(std::size(contestants), INFINITY);
        for (int round = 0; round < (n > 1'000'000 ? 12 : 100); round++) {
            // The first two are within a few percent of each other, so they get more turns than the peers.
            for (std::size_t k = 0; k < (round % 6 == 0 ? best.size() : 2); k++) {
                if (contestants[k]) best[k] = std::min(best[k], nanoseconds(*contestants[k], out.data(), n));
            }
        }
        single ? std::printf("| %-10s | %8s |", name, "draw") : std::printf("| %-10s | %8zu |", name, n);
        for (double time : best) std::isinf(time) ? std::printf(" %6s |", "-") : std::printf(" %6.3g |", time);
        std::printf(" %+6.1f%% | %5.1fx |\n", 100 * (best[0] / best[1] - 1),
                    *std::min_element(best.begin() + 2, best.end()) / best[0]);
        std::fflush(stdout);
    }

    template <class Sizes>
    void print(const Sizes &sizes) const {
        print_row(true, 1);
        for (std::size_t n : sizes) print_row(false, n);
    }
};

template <class T, class Rust>
race<T> normals(const char *name, Rust *rust_draw, Rust *rust_fill, const char *mkl_name) {
    gaussfill::generator rng(1);
    return {name,
            filling<T>([rng](T *out, std::size_t) mutable { *out = rng.next_normal<T>(); }),
            filling<T>([rng](T *out, std::size_t n) mutable { rng.fill_normal(gaussfill::span(out, n)); }),
            in_rust(rust_draw),
            in_rust(rust_fill),
            {in_std<T>(std::normal_distribution<T>())},
            in_gsl<T>([](gsl_rng *engine) { return gsl_ran_gaussian_ziggurat(engine, 1); }),
            in_mkl<T>(mkl_name, 3, T{0}, T{1})};
}

race<double> gammas() {
    gaussfill::generator rng(1);
    return {"f64 gamma",
            filling<double>([rng](double *out, std::size_t) mutable { *out = rng.draw_gamma(SHAPE, 1); }),
            filling<double>([rng](double *out, std::size_t n) mutable {
                rng.fill_from_gamma(gaussfill::span(out, n), SHAPE, 1);
            }),
            in_rust(rust_draw_gamma),
            in_rust(rust_fill_gamma),
            {in_std<double>(std::gamma_distribution<double>(SHAPE))},
            in_gsl<double>([](gsl_rng *engine) { return gsl_ran_gamma(engine, SHAPE, 1); }),
            in_mkl<double>("vdRngGamma", 1, SHAPE, 0.0, 1.0)};
}

/// The best times of a call on `n` elements, in C++ and in Rust.
template <class T, class Call>
std::array<double, 2> beside_rust(void (*rust)(void *, T *, std::size_t, std::size_t), Call call, std::size_t n, int rounds) {
    const job<T> jobs[] = {
        filling<T>([call, rng = gaussfill::generator(1)](T *out, std::size_t len) mutable { call(rng, out, len); }),
        in_rust(rust)};
    const auto out = std::make_unique<T[]>(n);
    std::array<double, 2> best{INFINITY, INFINITY};
    for (int round = 0; round < rounds; round++) {
        for (std::size_t k : {0u, 1u}) best[k] = std::min(best[k], nanoseconds(jobs[k], out.get(), n));
    }
    return best;
}

/// One row of the table of single draws. `draw` writes `n` of them.
template <class T, class Draw>
void print_draws(const char *name, void (*rust)(void *, T *, std::size_t, std::size_t), Draw draw, std::size_t n = 1) {
    const auto best = beside_rust(rust, [draw](auto &rng, T *out, std::size_t) mutable { draw(rng, out); }, n, 400);
    std::printf("| %-22s | %6.1f | %6.1f | %+6.1f |\n", name, best[0], best[1], best[0] - best[1]);
}

/// One row of the table of fills.
template <class T, class Fill>
void print_fills(const char *name, void (*rust)(void *, T *, std::size_t, std::size_t), Fill fill) {
    const auto call = [fill](auto &rng, T *out, std::size_t n) { fill(rng, gaussfill::span(out, n)); };
    const auto best = beside_rust(rust, call, 10'000, 40);
    std::printf("| %-22s | %6.2f | %6.2f | %+5.0f%% |\n", name, best[0], best[1], 100 * (best[0] / best[1] - 1));
}

const std::array WEIGHTS{1.0, 2.0, 3.0, 4.0};

/// A parameter from 1 to 2 that is another in each of 1,024 draws.
double changing(unsigned &step) { return 1 + (step = (step + 1) % 1024) / 1024.0; }

/// Rust sets a fixed distribution up once, where C++ gives its parameters with each draw.
void print_draws() {
    std::puts("| ns/draw                |    C++ |   Rust |   more |");
    std::puts("|------------------------|-------:|-------:|-------:|");
    print_draws("normal(1, 2)", rust_draw_normal, [](auto &rng, auto *out) { *out = rng.draw_normal(1, 2); });
    print_draws("gamma(2.5, 1)", rust_draw_gamma, [](auto &rng, auto *out) { *out = rng.draw_gamma(SHAPE, 1); });
    print_draws("truncated normal", rust_draw_truncated,
                [](auto &rng, auto *out) { *out = rng.draw_truncated_normal(0, 1, -1, 2); });
    print_draws("poisson(4)", rust_draw_poisson, [](auto &rng, auto *out) { *out = rng.draw_poisson(4); });
    print_draws("binomial(1000, 0.3)", rust_draw_binomial, [](auto &rng, auto *out) { *out = rng.draw_binomial(1000, 0.3); });
    print_draws("two binomials in turn", rust_draw_two_binomials,
                [](auto &rng, auto *out) { out[0] = rng.draw_binomial(1000, 0.3), out[1] = rng.draw_binomial(20, 0.1); }, 2);
    print_draws("integers(1, 6)", rust_draw_integers, [](auto &rng, auto *out) { *out = rng.draw_integers(1, 6); });
    print_draws("bernoulli(0.3)", rust_draw_bernoulli, [](auto &rng, auto *out) { *out = rng.draw_bernoulli(0.3); });
    const gaussfill::categorical table(WEIGHTS);
    print_draws("categorical", rust_draw_categorical, [&](auto &rng, auto *out) { *out = rng.draw_categorical(table); });
    print_draws("changing normal", rust_draw_changing_normal,
                [step = 0u](auto &rng, auto *out) mutable { *out = rng.draw_normal(1, changing(step)); });
    print_draws("changing gamma", rust_draw_changing_gamma,
                [step = 0u](auto &rng, auto *out) mutable { *out = rng.draw_gamma(changing(step), 1); });
    print_draws("changing poisson", rust_draw_changing_poisson,
                [step = 0u](auto &rng, auto *out) mutable { *out = rng.draw_poisson(changing(step)); });
    std::puts("");
}

void print_fills() {
    std::puts("| ns/element, of 10,000  |    C++ |   Rust |   more |");
    std::puts("|------------------------|-------:|-------:|-------:|");
    const gaussfill::categorical table(WEIGHTS);
    print_fills("integers(1, 6)", rust_fill_integers, [](auto &rng, auto out) { rng.fill_from_integers(out, 1, 6); });
    print_fills("bernoulli(0.3)", rust_fill_bernoulli, [](auto &rng, auto out) { rng.fill_from_bernoulli(out, 0.3); });
    print_fills("poisson(4) as int", rust_fill_poisson, [](auto &rng, auto out) { rng.fill_from_poisson(out, 4); });
    print_fills("categorical", rust_fill_categorical, [&](auto &rng, auto out) { rng.fill_from_categorical(out, table); });
    print_fills("multinomial", rust_fill_multinomial, [](auto &rng, auto out) { rng.fill_from_multinomial(out, 100, WEIGHTS); });
    print_fills("dirichlet", rust_fill_dirichlet, [](auto &rng, auto out) { rng.fill_from_dirichlet(out, WEIGHTS); });
    print_fills("distinct of a million", rust_choose_distinct, [](auto &rng, auto out) { rng.choose_distinct(out, 1'000'000); });
    print_fills("shuffle of int", rust_shuffle, [](auto &rng, auto out) { rng.shuffle(out); });
    print_fills("shuffle of 72 bytes", rust_shuffle_wide, [](auto &rng, auto out) { rng.shuffle(out); });
    std::puts("");
    std::fflush(stdout);
}

} // namespace

int main(int count, char **arguments) {
    if (count > 1 && !(mkl = dlopen(arguments[1], RTLD_NOW))) {
        std::fprintf(stderr, "%s\n", dlerror());
        return EXIT_FAILURE;
    }
    print_draws();
    print_fills();
    std::puts("| ns/sample  |     size |    C++ |   Rust |    std |    GSL |    MKL | on Rust |  ahead |");
    std::puts("|------------|---------:|-------:|-------:|-------:|-------:|-------:|--------:|-------:|");
    normals<double>("f64 normal", rust_draw_f64, rust_fill_f64, "vdRngGaussian").print(SIZES);
    normals<float>("f32 normal", rust_draw_f32, rust_fill_f32, "vsRngGaussian").print(SIZES);
    gammas().print(std::vector<std::size_t>{1, 1000, 100'000});
}
