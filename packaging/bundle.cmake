# Puts the shared libraries that the programs need into the tarball.

set(glibc "^(ld-linux.*|lib(c|m|dl|pthread|rt|resolv))\\.so")
# A graphics driver is loaded into the client, and may need a newer C++ runtime than ours.
set(graphics "^lib(X.*|xcb.*|wayland-.*|xkbcommon|GL.*|EGL|OpenGL|stdc\\+\\+|gcc_s)\\.so")

function(copy_libraries folder)
  file(MAKE_DIRECTORY "${folder}")
  foreach(library IN LISTS ARGN)
    cmake_path(GET library FILENAME name)
    file(COPY_FILE "${library}" "${folder}/${name}")
  endforeach()
endfunction()

# An RPATH, unlike a RUNPATH, also serves the libraries' own needs, so they can stay unchanged.
function(set_search_path path)
  execute_process(COMMAND patchelf --force-rpath --set-rpath "${path}" ${ARGN}
                  COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# The client does not search lib/tickwire/headless, so nothing there can displace a library of the
# graphics driver's. RESULT lists the originals of all that was copied.
function(bundle_libraries prefix result)
  file(GLOB client "${prefix}/bin/tickwire-client")
  file(GLOB headless "${prefix}/bin/*")
  set(for_client "")
  if(client)
    list(REMOVE_ITEM headless "${client}")
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${client}" RESOLVED_DEPENDENCIES_VAR for_client
         PRE_EXCLUDE_REGEXES "${glibc}" "${graphics}")
    copy_libraries("${prefix}/lib/tickwire" ${for_client})
    set_search_path("$ORIGIN/../lib/tickwire" "${client}")
  endif()

  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${headless} RESOLVED_DEPENDENCIES_VAR for_headless
       PRE_EXCLUDE_REGEXES "${glibc}")
  list(REMOVE_ITEM for_headless ${for_client} "")
  copy_libraries("${prefix}/lib/tickwire/headless" ${for_headless})
  set_search_path("$ORIGIN/../lib/tickwire:$ORIGIN/../lib/tickwire/headless" ${headless})

  set(${result} ${for_client} ${for_headless} PARENT_SCOPE)
endfunction()
