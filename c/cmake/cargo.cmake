# Adds a target that runs Cargo in the current source folder, BY a subcommand and its arguments. The files that
# it MAKES are copied to the current binary folder. It always runs, as Cargo knows best what is up to date.
function(gaussfill_add_cargo_target target)
    cmake_parse_arguments(PARSE_ARGV 1 cargo "" "" "MAKES;BY")
    list(INSERT cargo_BY 1 --release --locked --target-dir "${GAUSSFILL_CARGO_TARGET_DIR}")
    list(TRANSFORM cargo_MAKES PREPEND "${CMAKE_CURRENT_BINARY_DIR}/")
    add_custom_target(${target}
        COMMAND "${CMAKE_COMMAND}" "-DCARGO=${GAUSSFILL_CARGO}" "-DARGUMENTS=${cargo_BY}" "-DCOPIES=${cargo_MAKES}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run-cargo.cmake"
        BYPRODUCTS ${cargo_MAKES}
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        USES_TERMINAL VERBATIM)
endfunction()
