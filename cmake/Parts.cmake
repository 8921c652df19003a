function(weft_set_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor)
  # GCC 12 sees overlapping copies in ordinary uses of std::string.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

# Offers the target weft_NAME to users as weft::NAME, in the build and in the installed package.
function(weft_publish name)
  add_library(weft::${name} ALIAS weft_${name})
  set_target_properties(weft_${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY WEFT_PUBLISHED weft_${name})
endfunction()

# A set of precompiled headers: the standard library's, HEADERS, and what the libraries that it USES define.
function(weft_add_precompiled name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;USES;OPTIONS")
  set(source ${CMAKE_CURRENT_BINARY_DIR}/precompiled_${name}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "")
  add_library(weft_precompiled_${name} OBJECT EXCLUDE_FROM_ALL ${source})
  target_link_libraries(weft_precompiled_${name} PRIVATE fmt::fmt ${arg_USES})
  target_compile_options(weft_precompiled_${name} PRIVATE ${arg_OPTIONS})
  weft_set_warnings(weft_precompiled_${name})
  target_precompile_headers(weft_precompiled_${name} PRIVATE <algorithm> <array> <cmath> <filesystem> <fstream>
    <functional> <map> <memory> <numeric> <optional> <span> <string> <unordered_map> <vector> <fmt/format.h> ${arg_HEADERS})
endfunction()

function(weft_precompile set)
  foreach(target IN LISTS ARGN)
    target_precompile_headers(${target} REUSE_FROM weft_precompiled_${set})
  endforeach()
endfunction()

# The library weft::NAME, of the sources below FOLDER, EXCEPT those that match a regular expression. Its users
# include the headers of ROOT/include. Those of ROOT/src are only for weft's own targets.
function(weft_add_part name root folder)
  cmake_parse_arguments(PARSE_ARGV 3 part "" "EXCEPT" "USES;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(part_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${part_EXCEPT})
  endif()
  add_library(weft_${name} STATIC ${sources})
  weft_publish(${name})
  target_include_directories(weft_${name}
    PUBLIC $<BUILD_INTERFACE:${root}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  weft_use_internals(weft_${name})
  target_compile_features(weft_${name} PUBLIC cxx_std_20)
  target_link_libraries(weft_${name} PUBLIC ${part_USES} PRIVATE ${part_PRIVATE})
  weft_set_warnings(weft_${name})
endfunction()

function(weft_use_internals target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/models/src ${PROJECT_SOURCE_DIR}/testbenches/src)
endfunction()

# Compiles the files that match the patterns into TARGET, as the result of the function NAME that
# "base/resources.hpp" declares.
function(weft_embed target name)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} "-DFILES=${files}" -DOUTPUT=${output} -P ${script}
    DEPENDS ${files} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
