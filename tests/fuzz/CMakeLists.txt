# Every build compiles it, so that it stays in step. The preset `fuzz` links it.
add_library(weft_fuzz_targets OBJECT parsers_fuzz.cpp)
target_link_libraries(weft_fuzz_targets PUBLIC weft::core)
target_compile_options(weft_fuzz_targets PRIVATE -O1)
weft_use_internals(weft_fuzz_targets)
weft_set_warnings(weft_fuzz_targets)

if(CMAKE_CXX_FLAGS_DEBUG MATCHES fuzzer-no-link)
  add_executable(weft-fuzz)
  target_link_libraries(weft-fuzz PRIVATE weft_fuzz_targets)
  target_link_options(weft-fuzz PRIVATE -fsanitize=fuzzer)
endif()
