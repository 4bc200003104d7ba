# CPack runs this script after it has installed into its staging folder, and before it packs that
# folder. The script adds the files that a package needs but `cmake --install` does not.

cmake_policy(VERSION 3.25)
set(here "${CMAKE_CURRENT_LIST_DIR}")
set(root "${here}/..")
set(stage "${CPACK_TEMPORARY_DIRECTORY}")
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
    write_notices("${doc}/third-party" PACKAGES ${packages})
  endforeach()

  file(COPY "${root}/server/tickwire.toml" DESTINATION "${stage}/server/etc/tickwire"
       NO_SOURCE_PERMISSIONS)
  file(COPY "${root}/server/deploy/tickwire.service" "${root}/server/deploy/tickwire.socket"
       DESTINATION "${stage}/server/lib/systemd/system" NO_SOURCE_PERMISSIONS)
elseif(CPACK_TICKWIRE_DEPENDENCIES AND EXISTS "${stage}/bin")
  # Leave out the library, which works only with the exact dependencies that it was built with.
  file(REMOVE_RECURSE "${stage}/include" "${stage}/lib")
  file(GLOB pages "${stage}/share/doc/tickwire/*.md")
  foreach(page IN LISTS pages)
    file(READ "${page}" text)
    string(REGEX REPLACE "\\[([^][]*)]\\([./]*/include/[^)]*\\)" "\\1" text "${text}")
    file(WRITE "${page}" "${text}")
  endforeach()

  file(GLOB programs "${stage}/bin/*")
  set(packages libcli11-dev libglm-dev libstb-dev nlohmann-json3-dev python3-glad fonts-dejavu-core)

  if(CPACK_GENERATOR STREQUAL "ZIP")
    list(APPEND packages mingw-w64-common gcc-mingw-w64-base)
    # Put the programs at the top, where a player sees them on opening the folder.
    file(COPY ${programs} DESTINATION "${stage}")
    file(REMOVE_RECURSE "${stage}/bin" "${stage}/share/applications" "${stage}/share/icons")
    configure_file("${here}/windows/README.txt" "${stage}/README.txt" @ONLY NEWLINE_STYLE CRLF)
    configure_file("${root}/LICENSE" "${stage}/LICENSE.txt" @ONLY NEWLINE_STYLE CRLF)
  else()
    # conda-forge's compiler adds an RPATH that points to the compiler's own library folder.
    execute_process(COMMAND patchelf --remove-rpath ${programs} COMMAND_ERROR_IS_FATAL ANY)
    file(COPY "${here}/README.txt" "${root}/LICENSE" DESTINATION "${stage}" NO_SOURCE_PERMISSIONS)
  endif()

  file(GLOB sources "${CPACK_TICKWIRE_DEPENDENCIES}/share/licenses/*")
  write_notices("${stage}/share/doc/tickwire/third-party" PACKAGES ${packages} SOURCES ${sources})
elseif(EXISTS "${stage}/bin")
  message(FATAL_ERROR "An archive of this build would depend on this machine's libraries; "
                      "use scripts/package --portable")
endif()
