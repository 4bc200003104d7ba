pkg_check_modules(TICKWIRE_SODIUM REQUIRED IMPORTED_TARGET GLOBAL libsodium)
pkg_check_modules(TICKWIRE_UTF8PROC REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

# The library is static even with BUILD_SHARED_LIBS. The dynamic linker must find tickwire's
# replacements for ENet's platform functions before ENet's own, and the templates in the headers
# have no stable ABI. The compiled schema goes into the same archive, so that no separate schema
# library has to be installed.
add_library(tickwire_net STATIC $<TARGET_OBJECTS:tickwire_session_schema>)
add_library(tickwire::net ALIAS tickwire_net)
target_compile_features(tickwire_net PUBLIC cxx_std_20)
target_compile_options(tickwire_net PRIVATE ${TICKWIRE_LIBRARY_OPTIONS})
target_include_directories(tickwire_net PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
                                        PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(
  tickwire_net
  PUBLIC PkgConfig::TICKWIRE_CAPNP
  PRIVATE $<BUILD_INTERFACE:tickwire_session_schema> PkgConfig::TICKWIRE_SODIUM
          PkgConfig::TICKWIRE_UTF8PROC fmt::fmt)

include(../cmake/enet.cmake)
set(TICKWIRE_ENET_KIND ${TICKWIRE_ENET_KIND} PARENT_SCOPE)
if(TICKWIRE_PROGRAMS)
  include(../cmake/stock_enet.cmake)
endif()

# For the lab, the programs and the tests, which use the library's private headers.
add_library(tickwire_net_internals INTERFACE)
target_include_directories(tickwire_net_internals INTERFACE "${PROJECT_SOURCE_DIR}")
target_link_libraries(tickwire_net_internals INTERFACE tickwire::net tickwire_session_schema
                                                       fmt::fmt)

if(TICKWIRE_TESTS)
  add_subdirectory(testing)
endif()

# These folders are the library's layers. A folder may include headers only from itself and from the
# folders listed before it. scripts/lint-includes reads this list.
add_subdirectory(base)
add_subdirectory(platform)
add_subdirectory(toml)
add_subdirectory(netsim)
add_subdirectory(auth)
add_subdirectory(secure)
add_subdirectory(transport)
add_subdirectory(wire)
add_subdirectory(blobs)
add_subdirectory(discovery)
add_subdirectory(replication)
add_subdirectory(prediction)
add_subdirectory(replay)
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(lab)
