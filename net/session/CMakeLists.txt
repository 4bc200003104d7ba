target_sources(
  tickwire_net
  PRIVATE client_core.cpp
          command.cpp
          command_queue.cpp
          doorway.cpp
          endings.cpp
          limits.cpp
          link_meter.cpp
          packing.cpp
          server_core.cpp
          sessions.cpp
          snapshot_stream.cpp
          uplink.cpp
          world_audit.cpp)
