# The tests, as a project that uses the installed package. .ci/c runs them.
cmake_minimum_required(VERSION 3.20)
project(gaussfill_tests LANGUAGES C CXX Fortran)
enable_testing()

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON) # So that warnings in the headers show.
set(sanitizers -fsanitize=address,leak,undefined -fno-sanitize-recover=all)
set(known_answers "${PROJECT_SOURCE_DIR}/../../tests/known_answers.txt")

find_package(gaussfill REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(OpenMP REQUIRED Fortran)

include_directories("${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
add_compile_definitions("$<$<COMPILE_LANGUAGE:C,CXX>:KNOWN_ANSWERS=\"${known_answers}\">")

# The tests that name each distribution are written from the catalogue, whenever the package changes.
foreach(file catalogue.h known_answers.cpp known_answers.f90)
    add_custom_command(OUTPUT ${file}
        COMMAND cargo run --quiet --locked --package generate -- ${file}.jinja "${PROJECT_BINARY_DIR}/${file}"
        DEPENDS ${file}.jinja ../include/gaussfill.h
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
endforeach()
add_custom_target(catalogue DEPENDS catalogue.h)

foreach(test known_answers interface traps)
    add_executable(c_${test} ${test}.c)
    add_dependencies(c_${test} catalogue)
    target_link_libraries(c_${test} gaussfill::static)
    target_compile_options(c_${test} PRIVATE ${sanitizers})
    target_link_options(c_${test} PRIVATE ${sanitizers})
    add_test(c_${test} c_${test})
endforeach()
target_link_options(c_interface PRIVATE LINKER:--wrap=malloc,--wrap=posix_memalign)

# libm comes before the neighbour, whose archive has a sqrt too. libgcc is named for the same reason.
add_custom_command(OUTPUT libneighbour.a
    COMMAND rustc --edition 2024 --crate-type staticlib -D warnings "${PROJECT_SOURCE_DIR}/neighbour.rs"
    DEPENDS neighbour.rs VERBATIM)
add_executable(c_linking linking.c libneighbour.a)
target_link_libraries(c_linking gaussfill::static m gcc "${PROJECT_BINARY_DIR}/libneighbour.a")
add_test(c_linking c_linking)

add_executable(cpp_views views.cpp)
target_link_libraries(cpp_views gaussfill::shared)
target_include_directories(cpp_views SYSTEM PRIVATE ${EIGEN3_INCLUDE_DIRS})
add_test(cpp_views cpp_views)
add_test(cpp_refuses_opaque_views "${CMAKE_CXX_COMPILER}" -std=c++17 -fsyntax-only -DPASS_AN_OPAQUE_VIEW
    -I "${PROJECT_SOURCE_DIR}/../include" -I ${EIGEN3_INCLUDE_DIRS} "${PROJECT_SOURCE_DIR}/views.cpp")
set_tests_properties(cpp_refuses_opaque_views PROPERTIES PASS_REGULAR_EXPRESSION "assertion failed: .*gaussfill::span")

add_executable(fortran_threads threads.f90)
target_link_libraries(fortran_threads gaussfill::fortran OpenMP::OpenMP_Fortran)
add_test(fortran_threads fortran_threads)

foreach(test known_answers interface)
    add_executable(cpp_${test} ${test}.cpp)
    target_link_libraries(cpp_${test} gaussfill::shared)
    add_test(cpp_${test} cpp_${test})

    add_executable(fortran_${test} ${test}.f90)
    target_link_libraries(fortran_${test} gaussfill::fortran)
endforeach()
add_test(fortran_known_answers fortran_known_answers "${known_answers}")
add_test(fortran_interface fortran_interface)
target_compile_options(cpp_interface PRIVATE ${sanitizers})
target_link_options(cpp_interface PRIVATE ${sanitizers})
set_target_properties(cpp_interface PROPERTIES CXX_STANDARD 20)
target_compile_options(fortran_interface PRIVATE -ffpe-trap=invalid,zero,overflow)

add_test(fortran_stops_without_stat fortran_interface fail)
set_tests_properties(fortran_stops_without_stat PROPERTIES PASS_REGULAR_EXPRESSION "ERROR STOP gaussfill: method is 99")
