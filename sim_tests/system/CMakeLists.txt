# Real programs, driven as their users drive them.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}")
file(GLOB files test_*.py)
foreach(file IN LISTS files)
  string(REGEX REPLACE ".*/test_(.*)\\.py" "system: \\1" name "${file}")
  tickwire_add_pytest("${name}" "${file}")
endforeach()

if(TICKWIRE_TESTS)
  set_tests_properties("system: real_time" PROPERTIES RUN_SERIAL TRUE)
endif()
