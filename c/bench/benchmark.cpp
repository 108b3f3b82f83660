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
#include <stdexcept>
#include <string>
#include <vector>

extern "C" void *rust_generator();

namespace {

constexpr std::size_t SIZES[] = {1, 7, 100, 5000, 10'000'000};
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

/// The job of this name in rust/src/lib.rs, which has to be on a `T`.
template <class T>
job<T> in_rust(const std::string &name) {
    const auto function = reinterpret_cast<void (*)(void *, T *, std::size_t, std::size_t)>(dlsym(RTLD_DEFAULT, ("rust_" + name).c_str()));
    if (!function) throw std::invalid_argument(dlerror());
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
        for (int round = 0; round < (n > 1'000'000 ? 7 : 100); round++) {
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

    void print() const {
        print_row(true, 1);
        for (std::size_t n : SIZES) print_row(false, n);
    }
};

template <class T>
race<T> normals(const char *name, const std::string &type, const char *mkl_name) {
    gaussfill::generator rng(1);
    return {name,
            filling<T>([rng](T *out, std::size_t) mutable { *out = rng.next_normal<T>(); }),
            filling<T>([rng](T *out, std::size_t n) mutable { rng.fill_normal(gaussfill::span(out, n)); }),
            in_rust<T>("draw_" + type),
            in_rust<T>("fill_" + type),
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
            in_rust<double>("draw_gamma"),
            in_rust<double>("fill_gamma"),
            {in_std<double>(std::gamma_distribution<double>(SHAPE))},
            in_gsl<double>([](gsl_rng *engine) { return gsl_ran_gamma(engine, SHAPE, 1); }),
            in_mkl<double>("vdRngGamma", 1, SHAPE, 0.0, 1.0)};
}

/// The best time of each job on `n` elements.
template <class T>
std::vector<double> in_turns(const variants<T> &jobs, std::size_t n, int rounds) {
    const auto out = std::make_unique<T[]>(n);
    std::vector<double> best(jobs.size(), INFINITY);
    for (int round = 0; round < rounds; round++) {
        for (std::size_t k = 0; k < jobs.size(); k++) best[k] = std::min(best[k], nanoseconds(jobs[k], out.get(), n));
    }
    return best;
}

/// One row of the table of single draws. `draw` writes `n` of them.
template <class T, class Draw>
void print_draws(const std::string &name, Draw draw, std::size_t n = 1) {
    const auto ours = filling<T>([draw, rng = gaussfill::generator(1)](T *out, std::size_t) mutable { draw(rng, out); });
    const auto best = in_turns<T>({ours, in_rust<T>("draw_" + name)}, n, 400);
    std::printf("| %-22s | %6.1f | %6.1f | %+6.1f |\n", name.c_str(), best[0], best[1], best[0] - best[1]);
}

/// One row of the table of fills, where a sample is `row_len` elements. `standard` is the library's job, if it has one.
template <class T, class Fill>
void print_fills(const char *name, Fill fill, variants<T> standard = {}, std::size_t row_len = 1) {
    const auto call = [fill, rng = gaussfill::generator(1)](T *out, std::size_t n) mutable { fill(rng, gaussfill::span(out, n)); };
    variants<T> jobs{filling<T>(call), in_rust<T>(name)};
    jobs.insert(jobs.end(), standard.begin(), standard.end());
    std::printf("| %-27s |", name);
    for (std::size_t n : SIZES) {
        const auto best = in_turns(jobs, (n + row_len - 1) / row_len * row_len, n > 1'000'000 ? 2 : 10);
        std::printf(" %5.3g, %4.2f", best[0], best[1] / best[0]);
        standard.empty() ? std::printf("       |") : std::printf(", %4.3g |", best[2] / best[0]);
    }
    std::puts("");
    std::fflush(stdout);
}

const std::array WEIGHTS{1.0, 2.0, 3.0, 4.0};

/// A parameter from 1 to 2 that is another in each of 1,024 draws.
double changing(unsigned &step) { return 1 + (step = (step + 1) % 1024) / 1024.0; }

/// Rust sets a fixed distribution up once, where C++ gives its parameters with each draw.
void print_draws() {
    using u64 = std::uint64_t;
    std::puts("| ns/draw                |    C++ |   Rust |   more |");
    std::puts("|------------------------|-------:|-------:|-------:|");
    print_draws<double>("normal", [](auto &rng, auto *out) { *out = rng.draw_normal(1, 2); });
    print_draws<double>("gamma", [](auto &rng, auto *out) { *out = rng.draw_gamma(SHAPE, 1); });
    print_draws<double>("truncated", [](auto &rng, auto *out) { *out = rng.draw_truncated_normal(0, 1, -1, 2); });
    print_draws<u64>("poisson", [](auto &rng, auto *out) { *out = rng.draw_poisson(4); });
    print_draws<u64>("binomial", [](auto &rng, auto *out) { *out = rng.draw_binomial(1000, 0.3); });
    print_draws<u64>(
        "two_binomials", [](auto &rng, auto *out) { out[0] = rng.draw_binomial(1000, 0.3), out[1] = rng.draw_binomial(20, 0.1); }, 2);
    print_draws<int>("integers", [](auto &rng, auto *out) { *out = rng.draw_integers(1, 6); });
    print_draws<bool>("bernoulli", [](auto &rng, auto *out) { *out = rng.draw_bernoulli(0.3); });
    const gaussfill::categorical table(WEIGHTS);
    print_draws<std::size_t>("categorical", [&](auto &rng, auto *out) { *out = rng.draw_categorical(table); });
    print_draws<double>("changing_normal", [step = 0u](auto &rng, auto *out) mutable { *out = rng.draw_normal(1, changing(step)); });
    print_draws<double>("changing_gamma", [step = 0u](auto &rng, auto *out) mutable { *out = rng.draw_gamma(changing(step), 1); });
    print_draws<u64>("changing_poisson", [step = 0u](auto &rng, auto *out) mutable { *out = rng.draw_poisson(changing(step)); });
    std::puts("");
}

/// The name of a distribution's job in Rust, and the same fill in C++.
#define FILL(name, ...) "fill_" #name, [&](auto &rng, auto out) { rng.fill_from_##name(out, __VA_ARGS__); }

void print_fills() {
    using u64 = std::uint64_t;
    std::puts("Each cell has C++'s nanoseconds an element, then Rust's time over that, and then the standard library's.\n");
    std::printf("| %-27s |", "fill");
    for (std::size_t n : SIZES) std::printf(" %17zu |", n);
    std::puts("\n|---|---:|---:|---:|---:|---:|");
    print_fills<double>(FILL(normal, 1, 2), {in_std<double>(std::normal_distribution<>(1, 2))});
    print_fills<double>(FILL(log_normal, 1, 2), {in_std<double>(std::lognormal_distribution<>(1, 2))});
    print_fills<double>(FILL(truncated_normal, 0, 1, -1, 2));
    print_fills<double>(FILL(uniform, 1, 2), {in_std<double>(std::uniform_real_distribution<>(1, 2))});
    print_fills<double>(FILL(exponential, 2), {in_std<double>(std::exponential_distribution<>(0.5))});
    print_fills<double>(FILL(rayleigh, 2));
    print_fills<double>(FILL(weibull, 2, 1.5), {in_std<double>(std::weibull_distribution<>(1.5, 2))});
    print_fills<double>(FILL(cauchy, 1, 2), {in_std<double>(std::cauchy_distribution<>(1, 2))});
    print_fills<double>(FILL(chi_squared, 5), {in_std<double>(std::chi_squared_distribution<>(5))});
    print_fills<double>(FILL(noncentral_chi_squared, 5, 2));
    print_fills<double>(FILL(student_t, 5), {in_std<double>(std::student_t_distribution<>(5))});
    print_fills<double>(FILL(beta, 2, 5));
    print_fills<double>(FILL(laplace, 1, 2));
    print_fills<double>(FILL(gumbel, 1, 2), {in_std<double>(std::extreme_value_distribution<>(1, 2))});
    print_fills<int>(FILL(poisson, 4), {in_std<int>(std::poisson_distribution<>(4))});
    print_fills<u64>(FILL(binomial, 1000, 0.3), {in_std<u64>(std::binomial_distribution<>(1000, 0.3))});
    print_fills<u64>(FILL(geometric, 0.1), {in_std<u64>(std::geometric_distribution<>(0.1))});
    print_fills<u64>(FILL(negative_binomial, 5, 0.3), {in_std<u64>(std::negative_binomial_distribution<>(5, 0.3))});

    std::vector<double> varying(SIZES[std::size(SIZES) - 1]);
    for (std::size_t i = 0; i < varying.size(); i++) varying[i] = 1 + static_cast<double>(i % 1024) / 256;
    const auto each = [&](auto out) { return gaussfill::span(varying.data(), out.size()); };
    print_fills<double>("each_normal", [&](auto &rng, auto out) { rng.fill_from_normal(out, 1, each(out)); });
    print_fills<double>("each_gamma", [&](auto &rng, auto out) { rng.fill_from_gamma(out, each(out), 1); });
    print_fills<u64>("each_poisson", [&](auto &rng, auto out) { rng.fill_from_poisson(out, each(out)); });

    const gaussfill::categorical table(WEIGHTS);
    const std::discrete_distribution<> choices(WEIGHTS.begin(), WEIGHTS.end());
    print_fills<int>(FILL(integers, 1, 6), {in_std<int>(std::uniform_int_distribution<>(1, 6))});
    print_fills<bool>(FILL(bernoulli, 0.3), {in_std<bool>(std::bernoulli_distribution(0.3))});
    print_fills<std::size_t>(FILL(categorical, table), {in_std<std::size_t>(choices)});
    print_fills<int>(FILL(multinomial, 100, WEIGHTS), {}, WEIGHTS.size());
    print_fills<double>(FILL(dirichlet, WEIGHTS), {}, WEIGHTS.size());
    print_fills<int>("choose_distinct", [](auto &rng, auto out) { rng.choose_distinct(out, 100 * out.size()); });
    const auto shuffle = [](auto &rng, auto out) { rng.shuffle(out); };
    const auto standard = [engine = std::mt19937_64(1)](auto *out, std::size_t n) mutable { std::shuffle(out, out + n, engine); };
    using wide = std::array<double, 9>;
    print_fills<int>("shuffle", shuffle, {filling<int>(standard)});
    print_fills<wide>("shuffle_wide", shuffle, {filling<wide>(standard)});
    std::puts("");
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
    normals<double>("f64 normal", "f64", "vdRngGaussian").print();
    normals<float>("f32 normal", "f32", "vsRngGaussian").print();
    gammas().print();
}
