# Accellera's example initiators and targets, compiled where Debian's libsystemc-doc puts them.
find_path(WEFT_TLM_EXAMPLES src/select_initiator.cpp PATHS /usr/share/doc/libsystemc/examples/tlm/common
  DOC "The folder examples/tlm/common of SystemC")
if(NOT WEFT_TLM_EXAMPLES)
  message(NOTICE "weft: SystemC's TLM examples are missing, so their test is skipped. Set WEFT_TLM_EXAMPLES.")
  return()
endif()

# One unit compiles many times faster. Two names that every file defines get its name as a suffix.
set(text "#define REPORT_DEFINE_GLOBALS\n#include <reporting.h>\n")
foreach(name report memory dmi_memory traffic_generator lt_initiator lt_td_initiator lt_dmi_initiator select_initiator
    lt_target lt_synch_target lt_dmi_target at_target_1_phase at_target_2_phase at_target_4_phase)
  foreach(clash filename SC_CURRENT_USER_MODULE)
    string(APPEND text "#undef ${clash}\n#define ${clash} ${clash}_${name}\n")
  endforeach()
  string(APPEND text "#include <../src/${name}.cpp>\n")
endforeach()
file(CONFIGURE OUTPUT tlm_examples.cpp CONTENT "${text}")

add_library(weft_tlm_examples STATIC ${CMAKE_CURRENT_BINARY_DIR}/tlm_examples.cpp)
target_include_directories(weft_tlm_examples SYSTEM PUBLIC ${WEFT_TLM_EXAMPLES}/include)
target_compile_definitions(weft_tlm_examples INTERFACE WEFT_HAS_TLM_EXAMPLES)
# SystemC frees the stacks of waiting threads without unwinding them, which leaves ASan's marks there.
target_compile_options(weft_tlm_examples PRIVATE -w -O0 -fno-sanitize=address)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_FLAGS_DEBUG MATCHES sanitize=address)
  set_source_files_properties(tlm/accellera_test.cpp DIRECTORY .. PROPERTIES COMPILE_OPTIONS --param=asan-stack=0)
endif()
target_link_libraries(weft_tlm_examples PUBLIC weft::systemc_kernel)
target_link_libraries(weft-tests-systemc PRIVATE weft_tlm_examples)
