# A project that builds gaussfill as a part of itself.
cmake_minimum_required(VERSION 3.20)
project(gaussfill_examples LANGUAGES C)

add_subdirectory(.. gaussfill)
find_package(OpenMP REQUIRED)

add_executable(openmp openmp.c)
target_link_libraries(openmp gaussfill::gaussfill OpenMP::OpenMP_C m)
