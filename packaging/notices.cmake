# Copies the licence notices of third-party code from the Debian packages that supplied the code.

function(query_dpkg result)
  execute_process(COMMAND dpkg-query ${ARGN} OUTPUT_VARIABLE answer RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "'dpkg-query ${ARGN}' failed. Build packages on Debian, with Debian's "
                        "libraries, because the packages include those libraries' licence notices.")
  endif()
  set(${result} "${answer}" PARENT_SCOPE)
endfunction()

# Lists the Debian packages whose headers, archives or fonts may be compiled into the files under
# `prefix`. The names come from scripts/packages.txt, so that a new dependency cannot be forgotten.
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

# Debian's notices refer to the longer licences by path instead of quoting them.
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
    # A source from TICKWIRE_SOURCES may have no version file and no copyright file.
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
       "build it. None was modified. Each package's notices are in NAME.txt or NAME/, and the\n"
       "licences that the notices cite are in common-licenses/. To get a package's source, run\n"
       "'apt-get source NAME=VERSION' on Debian.\n"
       "unicode.txt is the licence of the table of look-alike characters.\n\n"
       "${versions}\n")
endfunction()
