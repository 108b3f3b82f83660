! Threads use the module at once. It was compiled without OpenMP, and with every check that gfortran has.
program threads
    use, intrinsic :: iso_fortran_env
    use gaussfill
    implicit none (type, external)

    integer, parameter :: jobs = 20000
    type(gaussfill_rng) :: root
    integer(int64), save :: serial(jobs), parallel(jobs)
    integer :: job

    root = gaussfill_new(1)
    serial = [(outcome(job), job = 1, jobs)]
    !$omp parallel do num_threads(4)
    do job = 1, jobs
        parallel(job) = outcome(job)
    end do
    if (any(parallel /= serial)) error stop "threads changed the values"
    call root%free()

contains

    integer(int64) function outcome(id)
        integer, intent(in) :: id
        type(gaussfill_rng) :: rng, restored
        real(real64) :: x(2, 8)
        rng = root%substream(id)
        call rng%fill_normal(x(1, :))
        restored = gaussfill_restore(rng%checkpoint())
        call restored%fill_from_normal(x(2, :), x(1, :), 1d0)
        outcome = transfer(sum(x), outcome)
        call rng%free()
        call restored%free()
    end function
end program
