# Each scenario file is a test, which runs on the seeds that the file names.
if(NOT TICKWIRE_TESTS)
  return()
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}")
file(GLOB files *.toml)
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  add_test(NAME "scenario: ${name}" COMMAND tickwire-sim "${file}")
  set_tests_properties("scenario: ${name}" PROPERTIES TIMEOUT 600)
endforeach()
