# Functions that register C++ and Python tests with CTest.

if(TICKWIRE_TESTS)
  enable_testing()
  find_package(doctest CONFIG REQUIRED)
  include("${doctest_DIR}/doctest.cmake")

  add_library(tickwire_test_main STATIC "${CMAKE_CURRENT_LIST_DIR}/test_main.cpp")
  target_link_libraries(tickwire_test_main PUBLIC doctest::doctest)
  target_compile_definitions(tickwire_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
  add_custom_target(cpp-tests)
endif()

# tickwire_add_tests(NAME SOURCES file... LIBRARIES target...)
#
# Builds the doctest program NAME-tests and registers each test case as "NAME: case".
function(tickwire_add_tests name)
  if(NOT TICKWIRE_TESTS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")

  add_executable(${name}-tests ${arg_SOURCES})
  target_link_libraries(${name}-tests PRIVATE tickwire_test_main ${arg_LIBRARIES})
  set_target_properties(${name}-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                 "${PROJECT_BINARY_DIR}/tests")
  # Test bodies take far longer to optimise than to run.
  target_compile_options(${name}-tests PRIVATE -O0)
  if(CMAKE_CROSSCOMPILING_EMULATOR OR NOT CMAKE_CROSSCOMPILING)
    doctest_discover_tests(${name}-tests TEST_PREFIX "${name}: " PROPERTIES TIMEOUT 300)
  endif()
  add_dependencies(cpp-tests ${name}-tests)
endfunction()

# Debian's python3-* packages are installed for this interpreter, which may not be first on PATH.
set(TICKWIRE_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python that has pytest and matplotlib")

# tickwire_add_pytest(NAME PATH)
#
# Registers a file or a folder of pytest tests as one CTest test. Environment variables tell the
# tests where the programs are, how they were built, and whether the graphical client was built.
function(tickwire_add_pytest name path)
  if(NOT TICKWIRE_TESTS)
    return()
  endif()
  add_test(NAME "${name}" COMMAND "${TICKWIRE_PYTHON}" -B -m pytest -q "${path}")
  set(environment "TICKWIRE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
                  "TICKWIRE_CLIENT=$<BOOL:${TICKWIRE_CLIENT}>" "TICKWIRE_PYTHON=${TICKWIRE_PYTHON}"
                  "CXX=${CMAKE_CXX_COMPILER}" "TICKWIRE_ENET_KIND=${TICKWIRE_ENET_KIND}"
                  "TICKWIRE_ENET_SOURCE=${TICKWIRE_ENET_SOURCE}"
                  # A server stores its key there, which must not be in the real home folder.
                  "XDG_CONFIG_HOME=${PROJECT_BINARY_DIR}/tests/config")
  set_tests_properties("${name}" PROPERTIES TIMEOUT 600 ENVIRONMENT "${environment}"
                                            SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in ")
endfunction()
