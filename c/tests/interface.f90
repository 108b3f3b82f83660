! What the Fortran module adds to the C interface: ranks, sections, kinds, and stat. It runs with traps on.
program interface
    use, intrinsic :: ieee_arithmetic
    use, intrinsic :: iso_c_binding
    use, intrinsic :: iso_fortran_env
    use gaussfill
    implicit none (type, external)

    type(gaussfill_rng) :: rng, twin
    character(200) :: message
    integer :: status

    rng = gaussfill_new(1)
    if (command_argument_count() > 0) call rng%set_method(99)
    twin = rng%clone()
    call test_ranks_and_sections()
    call test_sections_of_higher_rank()
    call test_parameters()
    call test_failures()
    call test_default_integers_and_logicals()
    call test_choices()
    call test_shuffles()
    call test_multivariate_normals()
    call test_noise_by_id()
    call test_generators()
    call rng%free()
    call twin%free()

contains

    subroutine check(condition, what)
        logical, intent(in) :: condition
        character(*), intent(in) :: what
        if (.not. condition) error stop "failed: " // what
    end subroutine

    subroutine check_same(a, b, what)
        real(real64), intent(in) :: a(:), b(:)
        character(*), intent(in) :: what
        call check(all(transfer(a, [0_int64]) == transfer(b, [0_int64])), what)
    end subroutine

    !> The last call failed in this way, and did not move the generator.
    subroutine check_refused(expected, text)
        integer, intent(in) :: expected
        character(*), intent(in) :: text
        call check(status == expected .and. index(message, text) > 0, text // ", but got: " // trim(message))
        call check(all(rng%checkpoint() == twin%checkpoint()), "moved after: " // text)
    end subroutine

    subroutine test_ranks_and_sections()
        type :: particle
            real(real64) :: mass = 2, speed = 0
        end type
        type(particle) :: particles(5)
        real(real64) :: flat(24 + 1 + 8 + 5), cube(2, 3, 4), scalar, grid(5, 6), none(0, 3)
        call twin%fill_normal(flat)
        grid = 0
        call rng%fill_normal(cube)
        call rng%fill_normal(scalar)
        call rng%fill_normal(none)
        call rng%fill_normal(grid(5:2:-1, 2:6:3))
        call rng%fill_normal(particles%speed)
        call check_same([cube, scalar, grid(5:2:-1, 2:6:3), particles%speed], flat, "array element order")
        call check(count(abs(grid) > 0) == 8 .and. all(nint(particles%mass) == 2), "only the section is written")
    end subroutine

    subroutine test_sections_of_higher_rank()
        type :: pair
            real(real64) :: first = 1, second = 2
        end type
        type(pair), target :: pairs(3)
        real(real64), pointer :: seconds(:)
        real(real64) :: field(0:3, -1:2, 3, 2), flat(2 * 2 * 2 * 2 + 3)
        call twin%fill_normal(flat)
        field = 0
        call fill_assumed_shape(field(1:2, 0:1, ::2, 2:1:-1))
        seconds => pairs%second
        call rng%fill_normal(seconds)
        call check_same([field(1:2, 0:1, ::2, 2:1:-1), pairs%second], flat, "an interior, and a pointer")
        call check(count(abs(field) > 0) == 16 .and. all(nint(pairs%first) == 1), "only those are written")

        call rng%fill_from_normal(pairs%first, pairs%second, 0d0)
        call twin%fill_normal(flat(:3))
        call check_same(pairs%first, pairs%second, "a component as a parameter")
    end subroutine

    subroutine fill_assumed_shape(x)
        real(real64), intent(inout) :: x(:, :, :, :)
        call rng%fill_normal(x)
    end subroutine

    subroutine test_parameters()
        real(real64) :: x(3, 4), table(6, 4), expected(3, 4), infinity
        integer(int64) :: counts(2, 2)
        integer :: i, j
        infinity = ieee_value(infinity, ieee_positive_inf)
        table = reshape([(real(i, real64), i = -12, 11)], shape(table))
        call rng%fill_from_truncated_normal(x, table(::2, :), 2d0, 0d0, infinity)
        do j = 1, 4
            do i = 1, 3
                call twin%draw_truncated_normal(expected(i, j), table(2 * i - 1, j), 2d0, 0d0, infinity)
            end do
        end do
        call check_same([x], [expected], "a section as a parameter")

        call rng%add_normal(x, mean=0d0, std_dev=0d0)
        call twin%add_normal(expected, 0d0, 0d0)
        call check_same([x], [expected], "a scale of 0")

        call rng%fill_from_binomial(counts, [1_int64, 2_int64, 3_int64, 4_int64], 1d0)
        call check(all([counts] == [1, 2, 3, 4]), "counts as a parameter")
        call twin%fill_bits(counts)
    end subroutine

    subroutine test_failures()
        real(real64) :: x(2, 3)
        integer(int64) :: drawn
        type(gaussfill_rng) :: unmade
        x = 7
        call rng%fill_from_normal(x(1, :), 0d0, [1d0, 1d0, -1d0], status, message)
        call check_refused(GAUSSFILL_BAD_PARAMETER, "std_dev[2] is -1")
        call rng%add_normal(x, [0d0, 0d0], 1d0, status, message)
        call check_refused(GAUSSFILL_BAD_LENGTH, "mean has 2 elements")
        call rng%add_normal(x, 0d0, transpose(x), status, message)
        call check_refused(GAUSSFILL_BAD_LENGTH, "std_dev and out differ in shape")
        call rng%draw_binomial(drawn, -1_int64, 0.5d0, status, message)
        call check_refused(GAUSSFILL_BAD_PARAMETER, "trials")
        call unmade%fill_normal(x, status, message)
        call check_refused(GAUSSFILL_BAD_POINTER, "rng is null")
        unmade = gaussfill_restore([1_int8, 2_int8], status, message)
        call check_refused(GAUSSFILL_BAD_CHECKPOINT, "not a gaussfill checkpoint")
        call unmade%free()
        call check(all(nint(x) == 7), "a failure writes nothing")

        message = "as it was"
        call rng%set_backend("scalar  ", status, message)
        call check(status == GAUSSFILL_OK .and. message == "as it was", "success")
    end subroutine

    subroutine test_default_integers_and_logicals()
        logical :: coins(2, 20), coin
        logical(c_bool) :: small(20)
        integer :: counts(2), die
        call rng%fill_from_bernoulli(coins(1, :), 0.7d0)
        call twin%fill_from_bernoulli(small, 0.7d0)
        call check(logical(all(coins(1, :) .eqv. small)) .and. any(coins(1, :)) .and. .not. all(coins(1, :)), "coins")

        call rng%draw_bernoulli(coin, 1d0)
        call rng%draw_integers(die, -6, -6)
        call rng%fill_from_binomial(counts, [3, 4], 1d0)
        call rng%add_binomial(counts, 10, 1d0)
        call check(coin .and. die == -6 .and. all(counts == [13, 14]), "default kinds")
        call catch_up()
        call rng%fill_from_poisson(counts, 3d9, status, message)
        call check_refused(GAUSSFILL_BAD_PARAMETER, "not fit the type i32")
    end subroutine

    subroutine catch_up()
        call twin%free()
        twin = rng%clone()
    end subroutine

    subroutine test_choices()
        real, target :: weights(3, 2)
        real, pointer :: too_many(:)
        real :: shares(3, 2)
        integer :: indices(2), counts(3, 2), misshapen(2, 3)
        type(gaussfill_categorical) :: unmade
        weights = reshape([1, 0, 0, 0, 0, 2], shape(weights))
        call rng%fill_from_categorical(indices, weights)
        call check(all(indices == [1, 3]), "a column of weights for each index, which counts from 1")
        call rng%fill_from_multinomial(counts, [5, 6], weights)
        call rng%fill_from_dirichlet(shares, weights(:, 2))
        call check(all([counts] == [5, 0, 0, 0, 0, 6]) .and. all(nint(shares(3, :)) == 1), "a sample is a column")

        call catch_up()
        call rng%fill_from_multinomial(misshapen, 5, weights(:, 1), status, message)
        call check_refused(GAUSSFILL_BAD_LENGTH, "first extent")
        call rng%fill_from_dirichlet(shares, transpose(weights), status, message)
        call check_refused(GAUSSFILL_BAD_LENGTH, "first extent")
        call rng%choose_distinct(indices, 1, status, message)
        call check_refused(GAUSSFILL_BAD_PARAMETER, "only 1 are possible")
        call rng%draw_categorical(indices(1), unmade, status, message)
        call check_refused(GAUSSFILL_BAD_POINTER, "table is null")
        call c_f_pointer(c_loc(weights), too_many, [2_int64**31])
        call rng%draw_categorical(indices(1), too_many, status, message)
        call check_refused(GAUSSFILL_BAD_LENGTH, "under 2^31 weights")
        call check(all(indices == [1, 3]), "a failure moves no index")
    end subroutine

    subroutine test_shuffles()
        real(real64) :: points(6, 20), none(0, 3)
        integer :: order(20), i
        order = [(i, i = 1, 20)]
        points = spread(order, 1, 6)
        call twin%shuffle(order)
        call rng%shuffle(points(:5, :))
        call rng%shuffle(none)
        call check(all(nint(points(:5, :)) == spread(order, 1, 5)), "columns move whole")
        call check(all(nint(points(6, :)) == [(i, i = 1, 20)]), "only the section moves")
    end subroutine

    subroutine test_multivariate_normals()
        real(real64), parameter :: mean(2) = [10, 20], lower(2, 2) = reshape([2, 1, 0, 3], [2, 2])
        real(real64), parameter :: rounded(2, 2) = reshape([1d0, 0.666667d0, 0.666667d0, 0.444444d0], [2, 2])
        real(real64) :: samples(2, 2), misshapen(3, 2)
        type(gaussfill_multivariate_f64) :: normal
        normal = gaussfill_multivariate_from_factor(mean, lower)
        samples = reshape([1, 0, 0, -1], [2, 2])
        call normal%correlate(samples)
        call check_same([samples], [12d0, 21d0, 10d0, 17d0], "lower(i, j) is row i and column j")
        call check(normal%dimension() == 2, "the dimension")
        call rng%fill_rows(misshapen, normal, status, message)
        call check_refused(GAUSSFILL_BAD_LENGTH, "first extent")
        call normal%free()

        normal = gaussfill_multivariate_new(mean, lower(:, :1), stat=status, errmsg=message)
        call check_refused(GAUSSFILL_BAD_LENGTH, "square")
        normal = gaussfill_multivariate_new(mean, rounded, stat=status, errmsg=message)
        call check_refused(GAUSSFILL_BAD_PARAMETER, "semidefinite")
        normal = gaussfill_multivariate_new(mean, rounded, tolerance=1d-6)
        call normal%free()
    end subroutine

    subroutine test_noise_by_id()
        real(real64) :: everyone(3, 4), one(3)
        call rng%fill_normal_at(everyone, 1000, [10, 11, 12, 13])
        call rng%fill_normal_at(one, 1000_int64, [12_int64])
        call check_same(one, everyone(:, 3), "a column for each id")
        call rng%fill_normal_at(everyone, 1000, [10, 11, 12], status, message)
        call check_refused(GAUSSFILL_BAD_LENGTH, "a column for each id")
    end subroutine

    subroutine test_generators()
        type(gaussfill_rng) :: made(6)
        integer(int64) :: words(size(made))
        integer :: i
        made(1) = gaussfill_new(42_int64)
        made(2) = gaussfill_from_key([42_int8, (0_int8, i = 2, 32)])
        made(3) = made(1)%substream(7)
        made(4) = gaussfill_restore(made(3)%checkpoint())
        made(5) = gaussfill_from_os()
        made(6) = gaussfill_from_os()
        do i = 1, size(made)
            call made(i)%skip(5)
            call made(i)%next_bits(words(i))
        end do
        call check(words(1) == words(2) .and. words(3) == words(4), "the same generator in two ways")
        call check(words(1) /= words(3) .and. words(5) /= words(6), "different generators")
        call made%free()
    end subroutine
end program
