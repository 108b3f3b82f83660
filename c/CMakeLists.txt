cmake_minimum_required(VERSION 3.20)

file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(gaussfill VERSION ${version} LANGUAGES C
    DESCRIPTION "Random numbers by SIMD, with the same bits on every machine")

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

find_program(GAUSSFILL_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
set(GAUSSFILL_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

# Before 1.0 a minor release may change the interface, so the minor number is in the shared library's name.
set(abi ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
set(system_libraries pthread dl m)
if(APPLE)
    set(shared libgaussfill.${abi}.dylib)
    set(name_flag -Wl,-install_name,@rpath/${shared})
else()
    set(shared libgaussfill.so.${abi})
    set(name_flag -Wl,-soname,${shared})
endif()

# Left to itself, LLVM packs two scalar floats into a register of four, and divides whatever is in the
# other two. That raises floating-point exceptions, which the caller may trap.
set(rust_flags -C no-vectorize-slp -C link-arg=${name_flag})

# The libraries are optimized whatever the build type is. Cargo knows best whether they are up to date.
set(built "${GAUSSFILL_CARGO_TARGET_DIR}/release/libgaussfill_c")
set(library_dir "${PROJECT_BINARY_DIR}/lib")
set(unversioned libgaussfill${CMAKE_SHARED_LIBRARY_SUFFIX})
file(MAKE_DIRECTORY "${library_dir}")
add_custom_target(gaussfill_cargo ALL
    COMMAND "${GAUSSFILL_CARGO}" rustc --release --locked --crate-type staticlib,cdylib
        --target-dir "${GAUSSFILL_CARGO_TARGET_DIR}" -- ${rust_flags}
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}.a" "${library_dir}/libgaussfill.a"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}${CMAKE_SHARED_LIBRARY_SUFFIX}" "${library_dir}/${shared}"
    COMMAND "${CMAKE_COMMAND}" -E create_symlink ${shared} "${library_dir}/${unversioned}"
    BYPRODUCTS "${library_dir}/libgaussfill.a" "${library_dir}/${shared}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)

# The same targets serve add_subdirectory, here, and find_package, through the installed copy of this file.
include(cmake/gaussfill-targets.cmake)
gaussfill_add_targets("${PROJECT_SOURCE_DIR}/include" "${library_dir}" ${shared} "${system_libraries}"
    "${PROJECT_SOURCE_DIR}/fortran/gaussfill.f90")
add_dependencies(gaussfill::static gaussfill_cargo)
add_dependencies(gaussfill::shared gaussfill_cargo)

# The installed files find each other by relative paths, so the prefix may be chosen late, or moved.
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/gaussfill")
configure_package_config_file(cmake/gaussfill-config.cmake.in gaussfill-config.cmake
    INSTALL_DESTINATION "${package_dir}" PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(gaussfill-config-version.cmake COMPATIBILITY SameMinorVersion)
file(RELATIVE_PATH include_from_lib "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN system_libraries " -l" system_flags)
configure_file(cmake/gaussfill.pc.in gaussfill.pc @ONLY)

install(FILES include/gaussfill.h include/gaussfill.hpp fortran/gaussfill.f90 TYPE INCLUDE)
install(DIRECTORY "${library_dir}/" TYPE LIB USE_SOURCE_PERMISSIONS)
install(FILES "${PROJECT_BINARY_DIR}/gaussfill.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES cmake/gaussfill-targets.cmake "${PROJECT_BINARY_DIR}/gaussfill-config.cmake"
    "${PROJECT_BINARY_DIR}/gaussfill-config-version.cmake" DESTINATION "${package_dir}")
