cmake_minimum_required(VERSION 3.25)
project(omega_testbench CXX)

option(WITH_RTL "Also run the Verilated RTL" ON)
find_package(weft REQUIRED COMPONENTS testbenches)

add_executable(bench bench.cpp)
target_link_libraries(bench PRIVATE weft::testbenches)
if(WITH_RTL)
  weft_verilate(omega FABRIC omega:8 OPTIONS --stage-registers SYSTEMC)
  target_link_libraries(bench PRIVATE omega)
  target_compile_definitions(bench PRIVATE WITH_RTL)
endif()

enable_testing()
add_test(NAME bench COMMAND bench)
