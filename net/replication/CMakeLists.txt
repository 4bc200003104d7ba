target_sources(
  tickwire_net
  PRIVATE change_tracker.cpp
          congestion_control.cpp
          detail_sender.cpp
          detail_store.cpp
          drawn_samples.cpp
          entity_delta.cpp
          entity_store.cpp
          interest_set.cpp
          nearest_search.cpp
          patch_sender.cpp
          snapshot_reader.cpp
          snapshot_writer.cpp)

# Loops over a snapshot's rows are the server's hottest code, and gain from vectorising.
set_source_files_properties(entity_delta.cpp interest_set.cpp TARGET_DIRECTORY tickwire_net
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

if(TICKWIRE_TESTS)
  target_sources(
    net-tests
    PRIVATE tests/details_test.cpp
            tests/interest_test.cpp
            tests/narrow_path_test.cpp
            tests/patches_test.cpp
            tests/rewind_test.cpp
            tests/snapshot_property_test.cpp
            tests/snapshots_test.cpp)
endif()
