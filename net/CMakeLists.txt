pkg_check_modules(ENET REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)

add_library(tickwire_net STATIC)
add_library(tickwire::net ALIAS tickwire_net)
target_compile_features(tickwire_net PUBLIC cxx_std_20)
target_include_directories(tickwire_net PUBLIC include PRIVATE .)
target_link_libraries(
  tickwire_net
  PUBLIC CapnProto::capnp
  PRIVATE tickwire_session_schema PkgConfig::ENET PkgConfig::SODIUM fmt::fmt ${CMAKE_DL_LIBS})

# For the lab and the library's own tests, which see its private headers.
add_library(tickwire_net_internals INTERFACE)
target_include_directories(tickwire_net_internals INTERFACE .)
target_link_libraries(tickwire_net_internals INTERFACE tickwire::net tickwire_session_schema
                                                       fmt::fmt)

add_subdirectory(transport)
add_subdirectory(session)
add_subdirectory(replication)
add_subdirectory(prediction)
add_subdirectory(lab)

# Whoever links this can include "match.hpp".
add_library(tickwire_test_support INTERFACE)
target_include_directories(tickwire_test_support INTERFACE tests/support)
target_link_libraries(tickwire_test_support INTERFACE tickwire_net_internals)

add_subdirectory(examples/tanks)
if(TICKWIRE_TESTS)
  add_subdirectory(tests)
endif()
