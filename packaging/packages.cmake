# CPack's settings. A build made by scripts/cross is packed as one archive of the programs. Any
# other build is packed as one Debian package per component.

if(NOT TICKWIRE_DEPENDENCIES)
  set(CPACK_GENERATOR DEB)
elseif(WIN32)
  set(CPACK_GENERATOR ZIP)
else()
  set(CPACK_GENERATOR TGZ)
endif()
set(CPACK_TICKWIRE_DEPENDENCIES "${TICKWIRE_DEPENDENCIES}")
string(TOLOWER "${CMAKE_SYSTEM_NAME}" system)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_FILE_NAME "tickwire-${PROJECT_VERSION}-${system}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_CONTACT "The tickwire authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Authoritative game server on UDP, with a client and a lab")
set(CPACK_STRIP_FILES TRUE)
set(CPACK_VERBATIM_VARIABLES TRUE)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "^${root}/build[^/]*/" "/server/password$")
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/finish_staging.cmake")

set(CPACK_DEB_COMPONENT_INSTALL TRUE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS TRUE)
set(CPACK_DEBIAN_PACKAGE_SECTION games)

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME tickwire-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION
    "The dedicated server, its remote console, bots, the lossy link and the simulator. No graphics.")
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_LIST_DIR}/conffiles")

set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME tickwire-client)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The graphical client, which can also host a game on a LAN.")
# GLFW loads libGL at run time, so dpkg-shlibdeps cannot detect the dependency.
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS libgl1)
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS "fonts-noto-cjk, fonts-noto-color-emoji, fonts-noto-core")
set(CPACK_DEBIAN_CLIENT_PACKAGE_SUGGESTS tickwire-server)

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libtickwire-dev)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The netcode library and its loss lab, for your own game.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
string(JOIN ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS capnproto libcapnp-dev libenet-dev libfmt-dev
       libsodium-dev libtomlplusplus-dev libutf8proc-dev pkgconf)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_RECOMMENDS "cmake, g++, make")

include(CPack)
