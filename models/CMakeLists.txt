# The kernels keep vectors in arrays, which sizeless vectors do not allow. SSSE3 adds only build time.
add_library(weft_highway INTERFACE)
weft_publish(highway)
target_link_libraries(weft_highway INTERFACE hwy::hwy)
target_compile_definitions(weft_highway INTERFACE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

set(here ${CMAKE_CURRENT_SOURCE_DIR})
weft_add_part(base ${here}/base USES fmt::fmt PRIVATE weft_highway)
weft_add_part(topology ${here}/topology USES weft::base)
weft_add_part(routing ${here}/routing USES weft::topology PRIVATE weft_highway)
weft_add_part(fabric ${here}/fabric USES weft::routing)
weft_add_part(analysis ${here}/analysis USES weft::fabric PRIVATE PkgConfig::weft_bliss weft::metis)
weft_add_part(traffic ${here}/traffic USES weft::analysis)
weft_add_part(hardware ${here}/hardware USES weft::traffic PRIVATE weft_highway)
weft_add_part(sim ${here}/sim USES weft::hardware PRIVATE weft_highway Threads::Threads)
weft_add_part(formats ${here}/formats USES weft::sim nlohmann_json::nlohmann_json PRIVATE tomlplusplus::tomlplusplus LibArchive::LibArchive)

add_library(weft_core INTERFACE)
weft_publish(core)
target_link_libraries(weft_core INTERFACE weft::formats)
file(GLOB sweep_sources CONFIGURE_DEPENDS sweep/*.cpp)
if(sweep_sources)
  weft_add_part(sweep ${here}/sweep USES weft::formats PRIVATE Threads::Threads PkgConfig::weft_xxhash)
  target_link_libraries(weft_core INTERFACE weft::sweep)
endif()

if(WEFT_HAS_SYSTEMC)
  weft_add_part(systemc ${here}/systemc USES weft::core weft::systemc_kernel)
endif()

weft_embed(weft_formats preset_files ${PROJECT_SOURCE_DIR}/topologies/*.toml)
weft_embed(weft_formats wave_filter_files ${PROJECT_SOURCE_DIR}/waves/weft-*.txt)
weft_embed(weft_formats report_page_files ${WEFT_CHART_JS} ${here}/formats/page/*)

# A router of a fixed shape is only fast once its loops over ports and VCs are unrolled whole.
# Packing pairs of scalar stores into vectors slows the hand-over of heads.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set_source_files_properties(sim/fast_routers.cpp PROPERTIES COMPILE_OPTIONS
    "--param=max-completely-peeled-insns=20000;--param=max-peel-branches=256;-fno-tree-slp-vectorize")
endif()

# The kernels parse nothing, and Clang would take many minutes to instrument them for fuzzing.
if(CMAKE_CXX_FLAGS_DEBUG MATCHES fuzzer-no-link)
  set_source_files_properties(sim/fast_routers.cpp sim/fast_switches.cpp PROPERTIES COMPILE_OPTIONS
    -fno-sanitize=fuzzer-no-link,undefined)
endif()
