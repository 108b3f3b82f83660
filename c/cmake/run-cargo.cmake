# A script that runs CARGO with its ARGUMENTS, and writes each of the COPIES from the file of that name that it built.
# Where that is depends on the user's settings, such as CARGO_BUILD_TARGET, so it is read from Cargo's report.
cmake_minimum_required(VERSION 3.20)

list(INSERT ARGUMENTS 1 --message-format=json-render-diagnostics)
execute_process(COMMAND "${CARGO}" ${ARGUMENTS} OUTPUT_VARIABLE report COMMAND_ERROR_IS_FATAL ANY)

foreach(copy IN LISTS COPIES)
    cmake_path(GET copy FILENAME name)
    if(NOT report MATCHES "\"([^\"]*/${name})\"")
        message(FATAL_ERROR "Cargo did not build ${name}.")
    endif()
    execute_process(COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${CMAKE_MATCH_1}" "${copy}"
        COMMAND_ERROR_IS_FATAL ANY)
endforeach()
