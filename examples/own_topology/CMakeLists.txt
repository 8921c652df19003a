cmake_minimum_required(VERSION 3.25)
project(own_topology CXX)

find_package(weft REQUIRED COMPONENTS core)

add_executable(star star.cpp)
target_link_libraries(star PRIVATE weft::core)

enable_testing()
add_test(NAME star COMMAND star)
