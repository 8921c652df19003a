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

# Lets TARGET and its users include the headers of FOLDER as <weft/NAME/...>, and installs those that
# match PATTERN. In the build, each NAME has an include root of its own, with one link in it.
function(weft_add_headers target name folder pattern)
  set(root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${root}/weft)
  file(CREATE_LINK ${folder} ${root}/weft/${name} SYMBOLIC)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${root}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(WEFT_INSTALL)
    install(DIRECTORY ${folder}/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/weft/${name}
      FILES_MATCHING PATTERN ${pattern} PATTERN absent EXCLUDE)
  endif()
endfunction()

# A library of the sources in FOLDER, EXCEPT those that match a regular expression. It can include only
# the parts that it USES.
function(weft_add_part name folder)
  cmake_parse_arguments(PARSE_ARGV 2 part "" "EXCEPT" "USES;PRIVATE")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(part_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${part_EXCEPT})
  endif()
  add_library(weft_${name} STATIC ${sources})
  weft_publish(${name})
  weft_add_headers(weft_${name} ${name} ${folder} *.hpp)
  target_compile_features(weft_${name} PUBLIC cxx_std_20)
  target_link_libraries(weft_${name} PUBLIC ${part_USES} PRIVATE ${part_PRIVATE})
  weft_set_warnings(weft_${name})
endfunction()

# Compiles the files that match the patterns into TARGET, as the result of the function NAME that
# <weft/base/resources.hpp> declares.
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
