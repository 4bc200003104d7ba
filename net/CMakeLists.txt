pkg_check_modules(TICKWIRE_SODIUM REQUIRED IMPORTED_TARGET GLOBAL libsodium)

# Static even under BUILD_SHARED_LIBS: ENet's platform layer must come before ENet in the dynamic
# linker's search, and the templates in the headers promise no stable ABI. The schema's code goes
# into the same archive, so that it is no part of what is installed.
add_library(tickwire_net STATIC $<TARGET_OBJECTS:tickwire_session_schema>)
add_library(tickwire::net ALIAS tickwire_net)
target_compile_features(tickwire_net PUBLIC cxx_std_20)
target_compile_options(tickwire_net PRIVATE ${TICKWIRE_LIBRARY_OPTIONS})
target_include_directories(tickwire_net PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
                                        PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(
  tickwire_net
  PUBLIC PkgConfig::TICKWIRE_CAPNP
  PRIVATE $<BUILD_INTERFACE:tickwire_session_schema> PkgConfig::TICKWIRE_SODIUM fmt::fmt)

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

# Each folder may include only the folders above it. scripts/lint-includes reads this list.
add_subdirectory(base)
add_subdirectory(platform)
add_subdirectory(toml)
add_subdirectory(netsim)
add_subdirectory(auth)
add_subdirectory(transport)
add_subdirectory(wire)
add_subdirectory(discovery)
add_subdirectory(replication)
add_subdirectory(prediction)
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(lab)
