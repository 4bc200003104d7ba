# CPack runs this between installing into its staging folder and packing it. It adds what only a
# package needs.

cmake_policy(VERSION 3.25)
set(here "${CMAKE_CURRENT_LIST_DIR}")
set(root "${here}/..")
set(stage "${CPACK_TEMPORARY_DIRECTORY}")
include("${here}/bundle.cmake")
include("${here}/notices.cmake")

if(CPACK_GENERATOR STREQUAL "DEB")
  foreach(component IN ITEMS library server client)
    if(NOT EXISTS "${stage}/${component}")
      continue()
    endif()
    string(TOUPPER "CPACK_DEBIAN_${component}_PACKAGE_NAME" name)
    set(doc "${stage}/${component}/usr/share/doc/${${name}}")
    configure_file("${root}/LICENSE" "${doc}/copyright" COPYONLY NO_SOURCE_PERMISSIONS)
    list_compiled_in(packages "${stage}/${component}/usr")
    write_notices("${doc}/third-party" ${packages})
  endforeach()

  file(COPY "${root}/server/tickwire.toml" DESTINATION "${stage}/server/etc/tickwire"
       NO_SOURCE_PERMISSIONS)
  file(COPY "${root}/server/deploy/tickwire.service" "${root}/server/deploy/tickwire.socket"
       DESTINATION "${stage}/server/lib/systemd/system" NO_SOURCE_PERMISSIONS)
elseif(EXISTS "${stage}/bin")
  file(COPY "${here}/README.txt" "${root}/LICENSE" DESTINATION "${stage}" NO_SOURCE_PERMISSIONS)
  bundle_libraries("${stage}" libraries)
  list_owners(owners ${libraries})
  list_compiled_in(packages "${stage}")
  write_notices("${stage}/share/doc/tickwire/third-party" ${packages} ${owners})
endif()
