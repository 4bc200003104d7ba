# Defines the target tickwire::enet_archive, if the ENet that pkg-config found has a static archive.
# This file is installed, because a game's build needs it too.

if(EXISTS "${TICKWIRE_ENET_LIBDIR}/libenet.a" AND NOT TARGET tickwire::enet_archive)
  add_library(tickwire::enet_archive STATIC IMPORTED GLOBAL)
  set_target_properties(
    tickwire::enet_archive PROPERTIES IMPORTED_LOCATION "${TICKWIRE_ENET_LIBDIR}/libenet.a"
                                      INTERFACE_INCLUDE_DIRECTORIES "${TICKWIRE_ENET_INCLUDEDIR}")
endif()
