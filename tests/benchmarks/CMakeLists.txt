file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
add_executable(weft-bench ${sources})
target_link_libraries(weft-bench PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,benchmark::benchmark_main>" weft::testbenches)
weft_set_warnings(weft-bench)

add_executable(weft-bench-peers peers.cpp)
target_link_libraries(weft-bench-peers PRIVATE weft::systemc CLI11::CLI11)
target_compile_definitions(weft-bench-peers PRIVATE WEFT_COMMAND="$<TARGET_FILE:weft>")
target_compile_options(weft-bench-peers PRIVATE -O1)
weft_set_warnings(weft-bench-peers)
add_dependencies(weft-bench-peers weft)

add_test(NAME Benchmark.RunsWithoutPeers COMMAND weft-bench-peers --scale 0.002 --repeats 1)
