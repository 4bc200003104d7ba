# The resources of the Windows programs: a manifest, an icon and version information.

# Every program gets the manifest, including the tests and the example.
add_library(tickwire_manifest OBJECT manifest.rc)
set_source_files_properties(manifest.rc PROPERTIES OBJECT_DEPENDS
                                                   "${CMAKE_CURRENT_SOURCE_DIR}/tickwire.manifest")
if(NOT TICKWIRE_PROGRAMS)
  return()
endif()

find_program(TICKWIRE_RSVG rsvg-convert REQUIRED)
find_program(TICKWIRE_IMAGEMAGICK NAMES magick convert REQUIRED)
set(icon "${CMAKE_CURRENT_BINARY_DIR}/tickwire.ico")
set(drawing "${PROJECT_SOURCE_DIR}/packaging/tickwire.svg")
add_custom_command(
  OUTPUT "${icon}"
  COMMAND "${TICKWIRE_RSVG}" --width=256 --output=tickwire.png "${drawing}"
  COMMAND "${TICKWIRE_IMAGEMAGICK}" tickwire.png -define icon:auto-resize=256,48,32,16 "${icon}"
  DEPENDS "${drawing}"
  VERBATIM)

# The firewall's prompt and the task manager show the description.
function(tickwire_describe_program target description)
  configure_file(program.rc.in ${target}.rc @ONLY)
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${target}.rc")
  set_source_files_properties("${script}" PROPERTIES OBJECT_DEPENDS "${icon}")
  add_library(${target}-resources OBJECT "${script}")
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}-resources>)
endfunction()

tickwire_describe_program(tickwire-server "tickwire server")
tickwire_describe_program(tickwire-admin "tickwire remote console")
tickwire_describe_program(tickwire-bots "tickwire bots")
tickwire_describe_program(tickwire-link "tickwire lossy link")
tickwire_describe_program(tickwire-sim "tickwire simulator")
if(TICKWIRE_CLIENT)
  tickwire_describe_program(tickwire-client "tickwire")
  # Do not open a console behind the game's window.
  set_target_properties(tickwire-client PROPERTIES WIN32_EXECUTABLE TRUE)
endif()
