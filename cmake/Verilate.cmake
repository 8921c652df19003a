cmake_policy(VERSION 3.25)

# Verilator's run-time library, compiled once for all the models of a project.
function(weft_add_verilated_runtime)
  execute_process(COMMAND ${WEFT_VERILATOR} --getenv VERILATOR_ROOT
    OUTPUT_VARIABLE root OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  find_package(Threads REQUIRED)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/weft_verilated_runtime.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT
    "#include <verilated.cpp>\n#include <verilated_threads.cpp>\n#include <verilated_vcd_c.cpp>\n")
  add_library(weft_verilated_runtime STATIC ${source})
  target_include_directories(weft_verilated_runtime SYSTEM PUBLIC ${root}/include ${root}/include/vltstd)
  target_compile_features(weft_verilated_runtime PUBLIC cxx_std_20)
  # Time comes from the context, so that a program need not define sc_time_stamp.
  target_compile_definitions(weft_verilated_runtime PRIVATE VL_TIME_CONTEXT)
  target_compile_options(weft_verilated_runtime PRIVATE -w -O1)
  target_link_libraries(weft_verilated_runtime PUBLIC Threads::Threads)
endfunction()

# weft_verilate(NAME FABRIC fabric [OPTIONS ...] [SYSTEMC] [TRACE] [UNIT top|network|element]
#               [VERILATOR_ARGS ...] [DEPENDS ...])
#
# Makes the static library NAME, with the fabric's RTL as the class VNAME of "VNAME.h".
# docs/installing.md explains the arguments.
function(weft_verilate name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SYSTEMC;TRACE" "FABRIC;UNIT" "OPTIONS;VERILATOR_ARGS;DEPENDS")
  if(NOT arg_FABRIC OR arg_UNPARSED_ARGUMENTS OR NOT name MATCHES "^[A-Za-z][A-Za-z0-9_]*$")
    message(FATAL_ERROR "weft_verilate: write weft_verilate(NAME FABRIC torus:4x4 [OPTIONS --width 64]), "
                        "with a NAME of letters, digits and underscores.")
  endif()
  find_program(WEFT_VERILATOR verilator HINTS ENV VERILATOR_ROOT PATH_SUFFIXES bin)
  if(NOT WEFT_VERILATOR)
    message(FATAL_ERROR "weft_verilate: Verilator is missing. Install verilator, or set WEFT_VERILATOR to its path.")
  endif()
  if(arg_SYSTEMC AND NOT TARGET weft::systemc_kernel)
    message(FATAL_ERROR "weft_verilate: this weft was built without SystemC. Install libsystemc-dev, and build weft again.")
  endif()
  if(NOT TARGET weft_verilated_runtime)
    weft_add_verilated_runtime()
  endif()

  cmake_path(ABSOLUTE_PATH arg_FABRIC OUTPUT_VARIABLE description)
  if(EXISTS ${description} AND NOT IS_DIRECTORY ${description})
    list(APPEND arg_DEPENDS ${description})
  endif()
  if(NOT arg_UNIT)
    set(arg_UNIT top)
  endif()
  set(arguments --cc)
  if(arg_SYSTEMC)
    set(arguments --sc)
  endif()
  if(arg_TRACE)
    list(APPEND arguments --trace)
  endif()
  list(APPEND arguments --prefix V${name} ${arg_VERILATOR_ARGS})

  # The command may not exist until the build, so the files that Verilator writes are not known here.
  # Sources with fixed names include them.
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name}.verilated)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/VerilateStep.cmake)
  set(sources ${folder}/hot0.cpp ${folder}/hot1.cpp ${folder}/cold.cpp)
  add_custom_command(
    OUTPUT ${sources} ${folder}/generated/V${name}.h
    COMMAND weft::weft rtl ${arg_FABRIC} ${arg_OPTIONS} --top ${name} --unit ${arg_UNIT} --force -o ${folder}/rtl
    COMMAND ${CMAKE_COMMAND} -DVERILATOR=${WEFT_VERILATOR} "-DARGUMENTS=${arguments}" -DFOLDER=${folder} -P ${script}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS weft::weft ${WEFT_VERILATOR} ${script} ${arg_DEPENDS}
    COMMENT "Verilating ${arg_FABRIC}"
    VERBATIM)
  set_source_files_properties(${folder}/cold.cpp PROPERTIES COMPILE_OPTIONS -O0)

  add_library(${name} STATIC ${sources})
  target_include_directories(${name} SYSTEM PUBLIC ${folder}/generated)
  target_compile_definitions(${name} PRIVATE VM_TRACE=$<BOOL:${arg_TRACE}> VM_SC=$<BOOL:${arg_SYSTEMC}>)
  target_compile_options(${name} PRIVATE -w -O1)
  target_link_libraries(${name} PUBLIC weft_verilated_runtime)
  if(arg_SYSTEMC)
    target_link_libraries(${name} PUBLIC weft::systemc_kernel)
  endif()
endfunction()
