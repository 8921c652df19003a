# The script behind weft_verilate: Verilates FOLDER/rtl, and gathers the C++ into three sources.
cmake_minimum_required(VERSION 3.25)

file(REMOVE_RECURSE ${FOLDER}/generated)
# Verilator is given relative paths, since it mistreats those with spaces. Version 5.006 gets some trees
# of bit operations wrong when it optimises them.
execute_process(
  COMMAND ${VERILATOR} --no-timing -Wno-lint -Wno-style -Wno-UNOPTFLAT --unroll-count 8192 --output-split 10000
    --output-split-cfuncs 2000 -fno-const-bit-op-tree --Mdir generated -F rtl/files.f -f rtl/unit.f ${ARGUMENTS}
  WORKING_DIRECTORY ${FOLDER}
  COMMAND_ERROR_IS_FATAL ANY)

file(GLOB sources RELATIVE ${FOLDER}/generated ${FOLDER}/generated/*.cpp)
set(turn 0)
foreach(source IN LISTS sources)
  if(source MATCHES "__(Slow|Syms|Trace)")
    string(APPEND cold "#include \"${source}\"\n")
  else()
    string(APPEND hot${turn} "#include \"${source}\"\n")
    math(EXPR turn "1 - ${turn}")
  endif()
endforeach()
foreach(bundle hot0 hot1 cold)
  file(WRITE ${FOLDER}/${bundle}.cpp "${${bundle}}")
endforeach()
