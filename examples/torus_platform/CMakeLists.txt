cmake_minimum_required(VERSION 3.25)
project(torus_platform CXX)

find_package(weft REQUIRED COMPONENTS testbenches)

# weft::systemc is enough for a platform that never asks for RTL.
add_executable(platform platform.cpp)
target_link_libraries(platform PRIVATE weft::testbenches)

enable_testing()
foreach(fidelity loose fast modules rtl)
  add_test(NAME ${fidelity} COMMAND platform ${fidelity})
endforeach()
