find_package(Python3 3.11 QUIET)
if(Python3_FOUND)
  add_test(NAME Scripts.Checks COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/checks_test.py)
endif()
