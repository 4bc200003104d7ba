target_sources(tickwire_net PRIVATE command.cpp packing.cpp table_delta.cpp)

# Loops over a snapshot's rows are the server's hottest code, and gain from vectorising.
set_source_files_properties(table_delta.cpp TARGET_DIRECTORY tickwire_net
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

if(TICKWIRE_TESTS)
  target_sources(net-tests PRIVATE tests/floats_test.cpp tests/messages_test.cpp tests/wrap_test.cpp)
endif()
