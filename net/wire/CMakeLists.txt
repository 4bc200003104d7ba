target_sources(tickwire_net PRIVATE body_set.cpp command.cpp layout.cpp packed_words.cpp packing.cpp
                                    table_delta.cpp)

# Loops over a snapshot's rows are the server's hottest code, and gain from vectorising.
set_source_files_properties(table_delta.cpp TARGET_DIRECTORY tickwire_net
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

if(TICKWIRE_TESTS)
  tickwire_add_schema(wire_tests_schema tests/layouts.capnp tests/declared.capnp)
  target_sources(net-tests PRIVATE tests/body_set_test.cpp)
  target_link_libraries(net-tests PRIVATE wire_tests_schema)
  target_sources(net-tests PRIVATE tests/fields_test.cpp tests/floats_test.cpp tests/layout_test.cpp
                                   tests/messages_test.cpp tests/packed_words_test.cpp
                                   tests/wrap_test.cpp)
endif()
