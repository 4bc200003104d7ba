# Every system call of the library is in this folder.

set(files address.cpp files.cpp interfaces.cpp native_socket.cpp resolver.cpp system_platform.cpp
          worker_pool.cpp)
if(WIN32)
  list(APPEND files poll_watcher.cpp windows/files.cpp windows/interfaces.cpp
       windows/per_thread.cpp windows/signals.cpp windows/sockets.cpp windows/udp_socket.cpp
       windows/waiting.cpp)
  target_link_libraries(tickwire_net PRIVATE iphlpapi ws2_32)
else()
  list(APPEND files posix/files.cpp posix/interfaces.cpp posix/per_thread.cpp posix/signals.cpp
       posix/sockets.cpp posix/udp_socket.cpp)
  if(TICKWIRE_LINUX)
    list(APPEND files linux/extensions.cpp linux/neighbours.cpp linux/socket_watcher.cpp)
  else()
    list(APPEND files poll_watcher.cpp posix/plain.cpp)
  endif()
endif()

if(TICKWIRE_ENET_KIND STREQUAL "shared")
  list(APPEND files posix/enet_shared.cpp)
else()
  list(APPEND files enet_static.cpp)
endif()
target_sources(tickwire_net PRIVATE ${files})
find_package(Threads REQUIRED)
target_link_libraries(tickwire_net PRIVATE Threads::Threads)
tickwire_includes_windows_headers(tickwire_net ${files})

if(TICKWIRE_TESTS)
  tickwire_add_tests(
    platform
    SOURCES tests/address_test.cpp tests/socket_test.cpp tests/watcher_test.cpp
    LIBRARIES tickwire_net_internals)

  # The system tests compile it. This only tells the linter how.
  add_library(layer_probe OBJECT EXCLUDE_FROM_ALL tests/layer_probe.cpp)
  target_compile_definitions(layer_probe PRIVATE PROBE=probe)
  target_link_libraries(layer_probe PRIVATE tickwire_net_internals stock_enet)
endif()
