// Views of Eigen's and of other kinds: those with gaps are refused, and the rest are filled rightly.

#include <Eigen/Core>
#include <gaussfill.hpp>

#include "check.h"
#include "throws.hpp"

using Eigen::MatrixXd;
using gaussfill::generator;
using normal = gaussfill::multivariate_normal<double>;
using row_major = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// Two elements, with a step between them. It shows that only by its subscripts.
struct stepping {
    double *start;
    std::size_t step;
    double *data() const { return start; }
    std::size_t size() const { return 2; }
    double &operator[](std::size_t i) const { return start[i * step]; }
};

/// Two elements from the last to the first. It shows that only by its iterators.
struct reversed {
    double *start;
    double *data() const { return start + 1; }
    std::size_t size() const { return 2; }
    auto begin() const { return std::make_reverse_iterator(start + 2); }
};

#ifdef PASS_AN_OPAQUE_VIEW
struct opaque {
    double *data() const;
    std::size_t size() const;
};
void does_not_compile(opaque view) { generator(1).fill_normal(view); }
#endif

template <class View>
static void check_refused_by_every_call(View &&view) {
    generator rng(1);
    std::vector<double> x(static_cast<std::size_t>(view.size()), 0.5);
    const normal standard({0}, {1});
    const std::vector<std::uint64_t> ids{0};
    const auto refused = [](const std::string &name, const auto &call) {
        return throws(GAUSSFILL_BAD_PARAMETER, name + " is not contiguous", call);
    };
    CHECK(refused("out", [&] { rng.fill_normal(view); }));
    CHECK(refused("out", [&] { rng.fill_normal_at(view, 0, ids); }));
    CHECK(refused("out", [&] { rng.fill_from_gamma(view, 1, 1); }));
    CHECK(refused("out", [&] { rng.add_normal(view, 0, 1); }));
    CHECK(refused("parameter", [&] { rng.fill_from_normal(x, view, 1); }));
    CHECK(refused("rows", [&] { rng.fill_rows(view, standard); }));
    CHECK(refused("rows", [&] { standard.correlate(view); }));
    CHECK(refused("rows", [&] { rng.fill_from_dirichlet(view, x); }));
    CHECK(refused("weights", [&] { rng.draw_categorical(view); }));
    CHECK(refused("items", [&] { rng.shuffle(view); }));
    CHECK(refused("mean", [&] { normal(view, x); }));
    CHECK(refused("matrix", [&] { normal::from_factor(x, view); }));
    CHECK(refused("u1", [&] { gaussfill::transform::box_muller(view, x); }));
    CHECK(refused("u2", [&] { gaussfill::transform::box_muller(x, view); }));
    CHECK(refused("x", [&] { gaussfill::transform::exp(view); }));
    CHECK(refused("key", [&] { generator::from_key(view); }));
    CHECK(refused("bytes", [&] { generator::restore(view); }));
    CHECK(rng.checkpoint() == generator(1).checkpoint());
}

static void test_views_with_gaps_are_refused() {
    MatrixXd m = MatrixXd::Zero(4, 3);
    row_major r = row_major::Zero(4, 3);
    check_refused_by_every_call(m.row(0));
    check_refused_by_every_call(m.topLeftCorner(2, 2));
    check_refused_by_every_call(stepping{m.data(), 2});
    check_refused_by_every_call(reversed{m.data()});

    generator rng(1);
    const auto refused = [&](auto &&view) {
        return throws(GAUSSFILL_BAD_PARAMETER, "not contiguous", [&] { rng.fill_normal(view); });
    };
    CHECK(refused(m.diagonal()) && refused(m.topRows(1)) && refused(m.row(1).array()));
    CHECK(refused(r.col(0)) && refused(r.leftCols(2)));
    CHECK(refused(Eigen::Map<Eigen::VectorXd, 0, Eigen::InnerStride<2>>(m.data(), 3)));
    CHECK(m.isZero(0) && r.isZero(0));

    Eigen::Matrix<std::uint64_t, 2, 2> counts = Eigen::Matrix<std::uint64_t, 2, 2>::Zero();
    CHECK(throws(GAUSSFILL_BAD_PARAMETER, "out is not", [&] { rng.fill_bits(counts.row(0)); }));
    CHECK(throws(GAUSSFILL_BAD_PARAMETER, "ids is not", [&] { rng.fill_normal_at(m.col(0), 0, counts.row(0)); }));
}

/// The view gets the first normals of a seed, in the order of its memory, and the rest of the matrix gets nothing.
template <class Matrix, class View>
static void check_filled(Matrix &matrix, View &&view) {
    std::vector<double> expected(static_cast<std::size_t>(view.size()));
    generator(1).fill_normal(expected);
    matrix.setZero();
    generator(1).fill_normal(view);
    CHECK(std::equal(expected.begin(), expected.end(), view.eval().data()));
    CHECK((matrix.array() != 0).count() == view.size());
}

static void test_views_without_gaps_are_filled() {
    MatrixXd m(4, 3), flat(1, 3);
    row_major r(4, 3);
    check_filled(m, m);
    check_filled(m, m.col(1));
    check_filled(m, m.rightCols(2));
    check_filled(m, m.block(1, 1, 2, 1));
    check_filled(m, m.block(1, 1, 1, 1));
    check_filled(m, m.topRows(0));
    check_filled(m, m.transpose());
    check_filled(flat, flat.row(0));
    check_filled(r, r.row(1));

    double pair[2];
    generator(1).fill_from_normal(stepping{pair, 1}, m.col(0).head(2), 0);
    CHECK(pair[0] == m(0, 0) && pair[1] == m(1, 0));
}

static void test_a_matrix_of_parameters_lies_as_the_output_does() {
    generator rng(1);
    const MatrixXd means{{1, 2}, {3, 4}};
    MatrixXd out(2, 2), tall(3, 2);
    rng.fill_from_normal(out, means, 0);
    CHECK(out == means);
    CHECK(throws(GAUSSFILL_BAD_LENGTH, "mean and out differ", [&] { rng.add_normal(out, means.transpose(), 0); }));
    CHECK(throws(GAUSSFILL_BAD_LENGTH, "std_dev and out differ", [&] { rng.add_normal(tall, 0, MatrixXd(2, 3)); }));
}

static void test_a_sample_is_a_line_of_a_matrix() {
    generator rng(1);
    const normal constant = normal::from_factor({10, 20}, {0, 0, 0, 0});
    MatrixXd wide(2, 4), tall(4, 2);
    row_major rows(4, 2);
    rng.fill_rows(wide, constant);
    rng.fill_rows(rows, constant);
    CHECK(wide.row(1).isConstant(20) && rows.col(1).isConstant(20));

    const std::vector<std::uint64_t> ids{0, 1, 2, 3};
    rng.fill_normal_at(wide, 0, ids);
    CHECK(throws(GAUSSFILL_BAD_LENGTH, "each column", [&] { rng.fill_normal_at(tall, 0, ids); }));
    CHECK(throws(GAUSSFILL_BAD_LENGTH, "each column", [&] { rng.fill_rows(tall, constant); }));
    CHECK(throws(GAUSSFILL_BAD_LENGTH, "each column", [&] { constant.correlate(tall); }));
}

static void test_weights_counts_and_items_are_lines_too() {
    generator rng(1);
    const MatrixXd weights{{0, 1, 0}, {1, 0, 1}};
    Eigen::Vector3i indices;
    Eigen::MatrixXi counts(2, 3), tall(3, 2);
    rng.fill_from_categorical(indices, weights);
    rng.fill_from_multinomial(counts, 5, weights);
    CHECK(indices == Eigen::Vector3i(1, 0, 1) && counts == 5 * weights.cast<int>());
    CHECK(throws(GAUSSFILL_BAD_LENGTH, "rows must", [&] { rng.fill_from_multinomial(tall, 5, weights); }));
    CHECK(throws(GAUSSFILL_BAD_LENGTH, "weights must", [&] { rng.fill_from_multinomial(tall, 5, weights, 3); }));

    Eigen::RowVectorXd order = Eigen::RowVectorXd::LinSpaced(20, 0, 19);
    MatrixXd points = order.replicate(5, 1);
    generator(1).shuffle(order);
    generator(1).shuffle(points);
    CHECK(points == order.replicate(5, 1));
}

int main() {
    test_views_with_gaps_are_refused();
    test_views_without_gaps_are_filled();
    test_a_matrix_of_parameters_lies_as_the_output_does();
    test_a_sample_is_a_line_of_a_matrix();
    test_weights_counts_and_items_are_lines_too();
}
