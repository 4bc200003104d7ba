# Real programs, driven as their users drive them.
set(folders . client lab library server)
list(TRANSFORM folders PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folders})
list(TRANSFORM folders APPEND /test_*.py)
file(GLOB files ${folders})
if(NOT TICKWIRE_ENET_KIND STREQUAL "shared")
  list(FILTER files EXCLUDE REGEX "test_shared_enet")
endif()
foreach(file IN LISTS files)
  string(REGEX REPLACE ".*/test_(.*)\\.py" "system: \\1" name "${file}")
  tickwire_add_pytest("${name}" "${file}")
endforeach()

if(TICKWIRE_TESTS)
  add_executable(list-servers list_servers.cpp)
  target_link_libraries(list-servers PRIVATE tickwire_cli tickwire_world)
  set_target_properties(list-servers PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                "${PROJECT_BINARY_DIR}/tests")

  set_tests_properties("system: real_time" PROPERTIES RUN_SERIAL TRUE)
endif()

# What scripts/test --windows --quick builds: the programs, and the unit tests that use the system.
# The others run in the simulator, whose reports that check compares with Linux's.
if(WIN32 AND TICKWIRE_TESTS AND TICKWIRE_CLIENT)
  set(programs admin bots client link server sim)
  list(TRANSFORM programs PREPEND tickwire-)
  set(tests cli client platform replay save server text)
  list(TRANSFORM tests APPEND -tests)
  add_custom_target(quick-check)
  add_dependencies(quick-check ${programs} ${tests} list-servers tanks-bots)
endif()
