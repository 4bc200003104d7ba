target_sources(
  tickwire_net
  PRIVATE entity_delta.cpp
          entity_store.cpp
          neighbourhood.cpp
          patch_feed.cpp
          snapshot_budget.cpp
          snapshot_reader.cpp
          snapshot_writer.cpp
          table_delta.cpp
          view.cpp)

# Their loops over a view's rows are the server's own hottest code, and gain from vectorising.
set_source_files_properties(entity_delta.cpp table_delta.cpp view.cpp TARGET_DIRECTORY tickwire_net
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
