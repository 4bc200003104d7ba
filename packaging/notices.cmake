# Copies the licence notices of others' code from the Debian packages that it came in.

function(query_dpkg result)
  execute_process(COMMAND dpkg-query ${ARGN} OUTPUT_VARIABLE answer RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "Packages are made on Debian, of its libraries, whose licence notices they "
                        "carry, but 'dpkg-query ${ARGN}' failed")
  endif()
  set(${result} "${answer}" PARENT_SCOPE)
endfunction()

# The packages whose headers, archives or fonts may have gone into what is under PREFIX. They are
# read from the list that the build installs, so that a new one cannot be forgotten.
function(list_compiled_in result prefix)
  if(EXISTS "${prefix}/bin/tickwire-client")
    set(groups "build|window")
  elseif(EXISTS "${prefix}/bin")
    set(groups build)
  else()
    set(groups library)
  endif()
  file(STRINGS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../scripts/packages.txt" lines
       REGEX "^(${groups}) ")
  string(REPLACE " " ";" packages "${lines}")
  list(FILTER packages INCLUDE REGEX "-dev$|^fonts-|-glad$")
  list(REMOVE_ITEM packages doctest-dev)
  set(${result} ${packages} PARENT_SCOPE)
endfunction()

# A notice gives the longer licences only by their paths on Debian.
function(copy_cited_licences notice folder)
  file(READ "${notice}" text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" cited "${text}")
  foreach(licence IN LISTS cited)
    cmake_path(GET licence FILENAME name)
    if(EXISTS "${licence}")
      file(COPY_FILE "${licence}" "${folder}/common-licenses/${name}")
    endif()
  endforeach()
endfunction()

# write_notices(FOLDER PACKAGES binary_package... [SOURCES folder...])
#
# SOURCES are the folders of notices that cross/dependencies installs.
function(write_notices folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PACKAGES;SOURCES")
  file(MAKE_DIRECTORY "${folder}/common-licenses")
  file(COPY_FILE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../world/shared/unicode/LICENSE.txt"
       "${folder}/unicode.txt")

  set(versions "")
  foreach(package IN LISTS arg_PACKAGES)
    query_dpkg(source --show "--showformat=\${source:Package}=\${source:Version}\n" "${package}")
    string(REGEX MATCH "^([^=]+)=[^\n]+" source "${source}")
    list(APPEND versions "${source}")
    file(COPY_FILE "/usr/share/doc/${package}/copyright" "${folder}/${CMAKE_MATCH_1}.txt")
    copy_cited_licences("/usr/share/doc/${package}/copyright" "${folder}")
  endforeach()

  foreach(source IN LISTS arg_SOURCES)
    file(COPY "${source}" DESTINATION "${folder}" NO_SOURCE_PERMISSIONS PATTERN version EXCLUDE)
    # A source from the user's own folder has neither file.
    if(EXISTS "${source}/version")
      file(READ "${source}/version" version)
      list(APPEND versions "${version}")
      copy_cited_licences("${source}/copyright" "${folder}")
    endif()
  endforeach()

  list(REMOVE_DUPLICATES versions)
  list(SORT versions)
  list(JOIN versions "\n" versions)
  file(WRITE "${folder}/README"
       "Code or fonts from these Debian source packages are in this package, or were used to\n"
       "build it. None was changed. NAME.txt or NAME/ has each one's notices, common-licenses/ has\n"
       "the licences that those cite, and 'apt-get source NAME=VERSION' on Debian gives the source.\n"
       "unicode.txt is the licence of the table of look-alike characters.\n\n"
       "${versions}\n")
endfunction()
