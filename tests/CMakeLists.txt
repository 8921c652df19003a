find_package(GTest QUIET)
find_package(benchmark QUIET)
if(NOT (GTest_FOUND AND benchmark_FOUND AND WEFT_HAS_SYSTEMC AND WEFT_VERILATOR))
  message(NOTICE "weft: The tests are left out. They need SystemC, Verilator, GoogleTest and Google Benchmark, "
                 "which scripts/setup installs.")
  return()
endif()
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(weft_test_support STATIC ${sources})
target_include_directories(weft_test_support PUBLIC
  ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/models/src ${PROJECT_SOURCE_DIR}/testbenches/src)
target_link_libraries(weft_test_support PUBLIC weft::commands GTest::gmock)
target_compile_definitions(weft_test_support PUBLIC
  WEFT_COMMAND="$<TARGET_FILE:weft>" WEFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Tests spend their time in the library, and GoogleTest's macros are slow to optimise.
target_compile_options(weft_test_support PUBLIC -O0)
weft_add_precompiled(tests HEADERS <gmock/gmock.h> <nlohmann/json.hpp> USES GTest::gmock nlohmann_json::nlohmann_json OPTIONS -O0)
weft_precompile(tests weft_test_support)
weft_set_warnings(weft_test_support)

# A program for each folder, weft-tests-FOLDER, so that work on one part builds only its tests.
file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  add_executable(weft-tests-${folder} ${sources})
  # SystemC has a main too, which a linker may prefer, and which would run no test.
  target_link_libraries(weft-tests-${folder} PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,GTest::gtest_main>" weft_test_support)
  weft_set_warnings(weft-tests-${folder})
  weft_precompile(tests weft-tests-${folder})
  add_dependencies(weft-tests-${folder} weft)
  gtest_discover_tests(weft-tests-${folder} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    PROPERTIES LABELS ${folder} TIMEOUT 900 ENVIRONMENT WEFT_CACHE=${PROJECT_BINARY_DIR}/rtl-cache)
endforeach()

# Folders that need more than that.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
