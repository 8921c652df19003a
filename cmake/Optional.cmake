# What weft can do without: SystemC, Verilator and MPI. Each says what its absence costs.
include(CheckCXXSourceCompiles)

if(WEFT_WITH_SYSTEMC)
  pkg_check_modules(weft_kernel QUIET IMPORTED_TARGET systemc)
endif()

set(WEFT_HAS_SYSTEMC OFF)
if(WEFT_WITH_SYSTEMC AND weft_kernel_FOUND)
  # SystemC links only with code that claims the C++ standard that the library was built with.
  block(PROPAGATE claimed_standard)
    set(claimed_standard "")
    set(CMAKE_REQUIRED_LIBRARIES PkgConfig::weft_kernel)
    foreach(standard 201703L 202002L 201402L 201103L)
      set(CMAKE_REQUIRED_DEFINITIONS -DSC_CPLUSPLUS=${standard})
      check_cxx_source_compiles("#include <systemc>\nint sc_main(int, char*[]) { return 0; }" WEFT_SYSTEMC_IS_${standard})
      if(WEFT_SYSTEMC_IS_${standard})
        set(claimed_standard ${standard})
        break()
      endif()
    endforeach()
  endblock()
  if(NOT claimed_standard)
    message(FATAL_ERROR "SystemC was found, but no program links against it with this compiler. "
                        "Use the compiler that built it, or set WEFT_WITH_SYSTEMC=OFF.")
  endif()

  set(WEFT_HAS_SYSTEMC ON)
  add_library(weft_systemc_kernel INTERFACE)
  weft_publish(systemc_kernel)
  target_link_libraries(weft_systemc_kernel INTERFACE PkgConfig::weft_kernel)
  target_compile_definitions(weft_systemc_kernel INTERFACE SC_CPLUSPLUS=${claimed_standard})
else()
  message(NOTICE "weft: SystemC is missing, and with it weft::systemc, lock-step and the systemc back end. "
                 "Install libsystemc-dev, or add the folder of systemc.pc to PKG_CONFIG_PATH.")
endif()

find_program(WEFT_VERILATOR verilator HINTS ENV VERILATOR_ROOT PATH_SUFFIXES bin)
if(NOT WEFT_VERILATOR)
  message(NOTICE "weft: Verilator is missing. weft builds without it, but 'weft cosim', the rtl back end and "
                 "weft_verilate need it on the PATH. Install verilator.")
endif()

set(WEFT_HAS_MPI OFF)
if(WEFT_WITH_MPI)
  # weft calls the C interface, from C++.
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
  if(MPI_CXX_FOUND)
    set(WEFT_HAS_MPI ON)
  else()
    message(NOTICE "weft: MPI is missing, so 'weft sweep' uses one machine. Install libopenmpi-dev.")
  endif()
endif()
