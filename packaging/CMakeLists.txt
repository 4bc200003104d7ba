# The rules of `cmake --install`, in three components: library, server and client.

include(CMakePackageConfigHelpers)
set(root "${PROJECT_SOURCE_DIR}")
set(data "${CMAKE_INSTALL_DATADIR}/tickwire")
set(cmake_package "${CMAKE_INSTALL_LIBDIR}/cmake/tickwire")

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set_target_properties(tickwire_net PROPERTIES EXPORT_NAME net)
set_target_properties(tickwire_lab PROPERTIES EXPORT_NAME lab)
install(TARGETS tickwire_net tickwire_lab EXPORT tickwire-targets
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY "${root}/net/include/" TYPE INCLUDE)
install(EXPORT tickwire-targets NAMESPACE tickwire:: DESTINATION "${cmake_package}")
configure_file(tickwire-config.cmake.in tickwire-config.cmake @ONLY)
write_basic_package_version_file(tickwire-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/tickwire-config.cmake"
              "${CMAKE_CURRENT_BINARY_DIR}/tickwire-config-version.cmake"
              "${root}/cmake/schema.cmake" "${root}/cmake/capnp_before_1_0.hpp"
              "${root}/cmake/enet_archive.cmake"
        DESTINATION "${cmake_package}")
install(DIRECTORY "${root}/proto" DESTINATION "${data}"
        REGEX "/(CMakeLists\\.txt|__pycache__)$" EXCLUDE)
install(DIRECTORY "${root}/net/examples/football" "${root}/net/examples/tanks"
        DESTINATION "${data}/examples" REGEX "/(football|tanks)/(build[^/]*|tests)$" EXCLUDE)
install(FILES "${root}/LICENSE" TYPE DOC)

# Installs the pages of the manual that the arguments select, and fixes their links.
function(tickwire_install_pages)
  install(DIRECTORY "${root}/docs/" TYPE DOC ${ARGN})
  set(docs "${CMAKE_INSTALL_FULL_DOCDIR}")
  file(RELATIVE_PATH to_include "${docs}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  file(RELATIVE_PATH to_data "${docs}" "${CMAKE_INSTALL_FULL_DATADIR}/tickwire")
  install(SCRIPT relink_pages.cmake)
  install(CODE "tickwire_relink_pages([[${root}/docs]] [[${CMAKE_INSTALL_DOCDIR}]]
                                      [[${to_include}]] [[${to_data}]])")
endfunction()

# Each page belongs to the component whose users need it. All are installed into the same folder.
set(library_pages
    "/((api|architecture|building|glossary|netcode|protocol|replay-format|shared-physics|your-own-game)\\.md|tanks\\.png)$")
set(client_pages
    "/((playing|joining)\\.md|(arena|ashlands|ball|game|loss|network-panel|replay|split-screen)\\.png)$")

if(NOT TICKWIRE_PROGRAMS)
  # The library's pages link to the others, and this build has no other component to install them.
  tickwire_install_pages()
  return()
endif()
tickwire_install_pages(FILES_MATCHING REGEX "${library_pages}")

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME server)
install(TARGETS tickwire-server tickwire-admin tickwire-bots tickwire-link tickwire-sim)
install(FILES "${root}/server/tickwire.toml" DESTINATION "${data}")
install(DIRECTORY "${root}/sim_tests/scenarios" DESTINATION "${data}"
        PATTERN CMakeLists.txt EXCLUDE)
tickwire_install_pages(REGEX "${library_pages}|${client_pages}" EXCLUDE)

if(TICKWIRE_CLIENT)
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME client)
  install(TARGETS tickwire-client)
  install(FILES tickwire.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
  install(FILES tickwire.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
  tickwire_install_pages(FILES_MATCHING REGEX "${client_pages}")
endif()

include(packages.cmake)
