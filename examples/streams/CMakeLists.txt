cmake_minimum_required(VERSION 3.25)
project(streams CXX)

find_package(weft REQUIRED COMPONENTS systemc)

add_executable(greeters greeters.cpp)
target_link_libraries(greeters PRIVATE weft::systemc)

enable_testing()
add_test(NAME greeters COMMAND greeters)
