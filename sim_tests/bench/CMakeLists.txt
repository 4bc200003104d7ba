# Helper programs for scripts/bench. They are built only on request, or for the tests.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
elseif(NOT TICKWIRE_TESTS)
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL TRUE)
endif()

add_executable(bench-reference reference/main.cpp reference/plain_enet.cpp reference/raw_udp.cpp
                               reference/tick_loop.cpp)
target_include_directories(bench-reference PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(bench-reference PRIVATE stock_enet)

add_executable(timed-sim virtual/freshness.cpp virtual/main.cpp virtual/record_replay.cpp
                         virtual/timed_run.cpp)
target_link_libraries(timed-sim PRIVATE tickwire_sim_game tickwire_net_internals)

add_executable(timed-seek timed_seek.cpp)
target_link_libraries(timed-seek PRIVATE tickwire_cli tickwire_world tickwire_net_internals)

add_executable(timed-rollback timed_rollback.cpp)
target_link_libraries(timed-rollback PRIVATE tickwire_cli tickwire_tactics tickwire_net_internals)

set_target_properties(bench-reference timed-rollback timed-seek timed-sim
                      PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")

tickwire_add_pytest(bench "${CMAKE_CURRENT_SOURCE_DIR}/tests")
