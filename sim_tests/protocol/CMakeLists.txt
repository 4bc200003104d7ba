if(NOT TICKWIRE_TESTS)
  return()
endif()

tickwire_add_schema(growing_schema growing.capnp)
tickwire_add_tests(
  protocol
  SOURCES exchange_test.cpp growing_envelopes_test.cpp growing_records_test.cpp recording.cpp
  LIBRARIES dots_game growing_schema tickwire_world)
target_compile_definitions(protocol-tests
                           PRIVATE "RECORDING=\"${CMAKE_CURRENT_SOURCE_DIR}/exchange-1.txt\"")
# These files use two different games, whose names would clash in a unity build.
set_target_properties(protocol-tests PROPERTIES UNITY_BUILD FALSE)

tickwire_add_pytest("protocol: fields" "${CMAKE_CURRENT_SOURCE_DIR}/tests")
