cmake_minimum_required(VERSION 3.20)
project(gaussfill_benchmark LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)

add_subdirectory(.. gaussfill)
find_package(GSL REQUIRED)

set(rust_call "${GAUSSFILL_CARGO_TARGET_DIR}/release/librust_call.so")
add_custom_target(rust_call
    COMMAND "${GAUSSFILL_CARGO}" build --release --locked --target-dir "${GAUSSFILL_CARGO_TARGET_DIR}"
    BYPRODUCTS "${rust_call}" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/rust" VERBATIM)

add_executable(benchmark benchmark.cpp)
add_dependencies(benchmark rust_call)
target_link_libraries(benchmark gaussfill::gaussfill GSL::gsl "${rust_call}" ${CMAKE_DL_LIBS})
