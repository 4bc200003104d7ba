# Runs during `cmake --install`, to fix the links that lead out of the manual's folder.

# Rewrites each page of the checkout's `docs` folder that has been installed into `destination`.
# `include` and `data` are the paths from there to the installed headers and data files.
function(tickwire_relink_pages docs destination include data)
  cmake_path(ABSOLUTE_PATH destination BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}/")
  file(GLOB pages RELATIVE "${docs}" "${docs}/*.md")

  foreach(page IN LISTS pages)
    set(installed "$ENV{DESTDIR}${destination}/${page}")
    if(NOT EXISTS "${installed}")
      continue()
    endif()

    file(READ "${docs}/${page}" text)
    string(REPLACE "](../net/include/" "](<include>/" text "${text}")
    foreach(path IN ITEMS net/examples proto server/tickwire.toml sim_tests/scenarios)
      cmake_path(GET path FILENAME name)
      string(REPLACE "](../${path}" "](<data>/${name}" text "${text}")
    endforeach()
    # Any other target is only in the checkout, so its link becomes plain text.
    string(REGEX REPLACE "\\[([^][]*)]\\(\\.\\./[^)]*\\)" "\\1" text "${text}")
    string(REPLACE "](<include>" "](${include}" text "${text}")
    string(REPLACE "](<data>" "](${data}" text "${text}")
    file(WRITE "${installed}" "${text}")
  endforeach()
endfunction()
