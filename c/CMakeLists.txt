cmake_minimum_required(VERSION 3.20)

file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(gaussfill VERSION ${version} LANGUAGES NONE
    DESCRIPTION "Random numbers by SIMD, with the same bits on every machine")

if(WIN32 OR CYGWIN)
    message(FATAL_ERROR "gaussfill's C library does not build for Windows. Use WSL, or the Rust crate.")
endif()
enable_language(C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

find_program(GAUSSFILL_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
set(GAUSSFILL_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

# Before 1.0 a minor release may change the interface, so the minor number is in the shared library's name.
set(abi ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
set(system_libraries pthread dl m)
if(APPLE)
    set(shared libgaussfill.${abi}.dylib)
    set(soname @rpath/${shared})
    set(name_flag -Wl,-install_name,${soname})
else()
    set(shared libgaussfill.so.${abi})
    set(soname ${shared})
    set(name_flag -Wl,-soname,${soname})
endif()

# Left to itself, LLVM packs two scalar floats into a register of four, and divides whatever is in the
# other two. That raises floating-point exceptions, which the caller may trap.
set(rust_flags -C no-vectorize-slp -C link-arg=${name_flag})

# The libraries are optimized whatever the build type is.
include(cmake/cargo.cmake)
gaussfill_add_cargo_target(gaussfill_cargo
    MAKES libgaussfill_c.a libgaussfill_c${CMAKE_SHARED_LIBRARY_SUFFIX}
    BY rustc --crate-type staticlib,cdylib -- ${rust_flags})
set(built "${PROJECT_BINARY_DIR}/libgaussfill_c")

# Rust's archive exports all that is in it, such as the compiler's own sqrt and complex division, which a
# program would then get in place of its system's. So it is linked into one object, where those are local.
set(link_into_one "${CMAKE_C_COMPILER}" -r -nostdlib -o gaussfill.o)
if(APPLE)
    set(make_object COMMAND ${link_into_one} "-Wl,-exported_symbol,_gaussfill_*" -Wl,-all_load "${built}.a")
else()
    # Without its groups, it keeps the sections that a linker would drop for those of another Rust library.
    # Without its bitcode, no linker's plugin reads the old symbols from there.
    set(make_object COMMAND ${link_into_one} -Wl,--whole-archive "${built}.a"
        COMMAND "${CMAKE_OBJCOPY}" --wildcard "--keep-global-symbol=gaussfill_*"
            --remove-section=.group "--remove-section=.llvm*" gaussfill.o)
endif()

set(library_dir "${PROJECT_BINARY_DIR}/lib")
file(MAKE_DIRECTORY "${library_dir}")
add_custom_command(OUTPUT "${library_dir}/libgaussfill.a" "${library_dir}/${shared}"
    ${make_object}
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${library_dir}/libgaussfill.a"
    COMMAND "${CMAKE_AR}" rcs "${library_dir}/libgaussfill.a" gaussfill.o
    COMMAND "${CMAKE_COMMAND}" -E copy "${built}${CMAKE_SHARED_LIBRARY_SUFFIX}" "${library_dir}/${shared}"
    COMMAND "${CMAKE_COMMAND}" -E create_symlink ${shared} "${library_dir}/libgaussfill${CMAKE_SHARED_LIBRARY_SUFFIX}"
    DEPENDS gaussfill_cargo "${built}.a" "${built}${CMAKE_SHARED_LIBRARY_SUFFIX}"
    VERBATIM)
add_custom_target(gaussfill_libraries ALL DEPENDS "${library_dir}/libgaussfill.a")

# The same targets serve add_subdirectory, here, and find_package, through the installed copy of this file.
include(cmake/gaussfill-targets.cmake)
gaussfill_add_targets("${PROJECT_SOURCE_DIR}/include" "${library_dir}" ${soname} "${system_libraries}"
    "${PROJECT_SOURCE_DIR}/fortran/gaussfill.f90")
add_dependencies(gaussfill::static gaussfill_libraries)
add_dependencies(gaussfill::shared gaussfill_libraries)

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
