set(private PkgConfig::weft_xxhash Threads::Threads ${CMAKE_DL_LIBS})
if(WEFT_HAS_SYSTEMC)
  weft_add_part(testbenches ${CMAKE_CURRENT_SOURCE_DIR} USES weft::systemc PRIVATE ${private})
else()
  # Only sources that are named systemc_* use the kernel. The rest reach it through one function.
  weft_add_part(testbenches ${CMAKE_CURRENT_SOURCE_DIR} USES weft::core PRIVATE ${private} EXCEPT "/systemc_[^/]*$")
  target_sources(weft_testbenches PRIVATE absent/no_systemc.cpp)
  weft_add_headers(weft_testbenches systemc ${PROJECT_SOURCE_DIR}/models/systemc systemc_circuit.hpp)
endif()

weft_embed(weft_testbenches rtl_files ${PROJECT_SOURCE_DIR}/rtl/*.sv)
weft_embed(weft_testbenches formal_files ${PROJECT_SOURCE_DIR}/rtl/formal/*.sv)
weft_embed(weft_testbenches terminal_files ${PROJECT_SOURCE_DIR}/rtl/terminals/*.sv)
weft_embed(weft_testbenches harness_files ${CMAKE_CURRENT_SOURCE_DIR}/harness/*.hpp)
