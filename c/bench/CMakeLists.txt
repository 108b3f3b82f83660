cmake_minimum_required(VERSION 3.20)
project(gaussfill_benchmark LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)

add_subdirectory(.. gaussfill)
find_package(GSL REQUIRED)

gaussfill_add_cargo_target(rust_call MAKES librust_call.so BY build --manifest-path rust/Cargo.toml)

add_executable(benchmark benchmark.cpp)
add_dependencies(benchmark rust_call)
target_link_libraries(benchmark gaussfill::gaussfill GSL::gsl "${PROJECT_BINARY_DIR}/librust_call.so" ${CMAKE_DL_LIBS})
