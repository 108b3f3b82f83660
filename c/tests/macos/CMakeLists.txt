# A program on the shared library. .ci/c configures it for macOS, and reads how it would be linked.
cmake_minimum_required(VERSION 3.20)
project(gaussfill_macos LANGUAGES C)

# CMake sets these only when it runs on macOS.
set(CMAKE_SHARED_LIBRARY_RUNTIME_C_FLAG "-Wl,-rpath,")
set(CMAKE_EXECUTABLE_RUNTIME_C_FLAG "-Wl,-rpath,")

add_subdirectory(../.. gaussfill)
add_executable(program ../../examples/openmp.c)
target_link_libraries(program gaussfill::shared)
