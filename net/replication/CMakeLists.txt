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
