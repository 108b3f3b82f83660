# Defines the targets that a project links to:
#
#   gaussfill::static, gaussfill::shared   the library, for C and C++
#   gaussfill::gaussfill                   the static one, or the shared one under BUILD_SHARED_LIBS
#   gaussfill::fortran                     that and the module, if the project has enabled Fortran
function(gaussfill_add_targets include_dir library_dir soname system_libraries fortran_source)
    if(NOT TARGET gaussfill::gaussfill)
        add_library(gaussfill::static STATIC IMPORTED GLOBAL)
        set_target_properties(gaussfill::static PROPERTIES
            IMPORTED_LOCATION "${library_dir}/libgaussfill.a"
            INTERFACE_INCLUDE_DIRECTORIES "${include_dir}"
            INTERFACE_LINK_LIBRARIES "${system_libraries}")

        # On macOS the soname starts with @rpath/, which has CMake give programs a path to the library.
        get_filename_component(shared_name "${soname}" NAME)
        add_library(gaussfill::shared SHARED IMPORTED GLOBAL)
        set_target_properties(gaussfill::shared PROPERTIES
            IMPORTED_LOCATION "${library_dir}/${shared_name}"
            IMPORTED_SONAME "${soname}"
            INTERFACE_INCLUDE_DIRECTORIES "${include_dir}")

        if(BUILD_SHARED_LIBS)
            add_library(gaussfill::gaussfill ALIAS gaussfill::shared)
        else()
            add_library(gaussfill::gaussfill ALIAS gaussfill::static)
        endif()
    endif()

    # A compiled module suits only the compiler that made it, so each project compiles its own.
    if(CMAKE_Fortran_COMPILER_LOADED AND NOT TARGET gaussfill::fortran)
        set(modules "${CMAKE_CURRENT_BINARY_DIR}/gaussfill-modules")
        add_library(gaussfill_fortran STATIC EXCLUDE_FROM_ALL "${fortran_source}")
        set_target_properties(gaussfill_fortran PROPERTIES
            Fortran_MODULE_DIRECTORY "${modules}" POSITION_INDEPENDENT_CODE ON)
        # gfortran allows no elemental procedure to be recursive, and -fcheck would take two threads for recursion.
        target_compile_options(gaussfill_fortran PRIVATE $<$<Fortran_COMPILER_ID:GNU>:-frecursive>)
        target_include_directories(gaussfill_fortran INTERFACE "${modules}")
        target_link_libraries(gaussfill_fortran PUBLIC gaussfill::gaussfill)
        add_library(gaussfill::fortran ALIAS gaussfill_fortran)
    endif()
endfunction()
