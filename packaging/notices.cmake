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

function(list_owners result)
  set(owners "")
  foreach(library IN LISTS ARGN)
    # dpkg may know a file by /lib or by /usr/lib.
    string(REGEX REPLACE "^(/usr)?/lib/" "*/lib/" pattern "${library}")
    query_dpkg(answer --search "${pattern}")
    string(REGEX MATCH "^[^:]+" owner "${answer}")
    list(APPEND owners "${owner}")
  endforeach()
  set(${result} ${owners} PARENT_SCOPE)
endfunction()

# write_notices(FOLDER PACKAGE...)
function(write_notices folder)
  file(MAKE_DIRECTORY "${folder}/common-licenses")
  set(sources "")
  foreach(package IN LISTS ARGN)
    query_dpkg(source --show "--showformat=\${source:Package}=\${source:Version}\n" "${package}")
    string(REGEX MATCH "^([^=]+)=[^\n]+" source "${source}")
    list(APPEND sources "${source}")
    set(notice "/usr/share/doc/${package}/copyright")
    file(COPY_FILE "${notice}" "${folder}/${CMAKE_MATCH_1}.txt")

    # A notice gives the longer licences only by their paths on Debian.
    file(READ "${notice}" text)
    string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" cited "${text}")
    foreach(licence IN LISTS cited)
      cmake_path(GET licence FILENAME name)
      if(EXISTS "${licence}")
        file(COPY_FILE "${licence}" "${folder}/common-licenses/${name}")
      endif()
    endforeach()
  endforeach()

  list(REMOVE_DUPLICATES sources)
  list(SORT sources)
  list(JOIN sources "\n" sources)
  file(WRITE "${folder}/README"
       "Code or fonts from these Debian source packages are in this package, or were used to\n"
       "build it. None was changed. NAME.txt is each one's notice, common-licenses/ has the\n"
       "licences that those cite, and 'apt-get source NAME=VERSION' on Debian gives the source.\n\n"
       "${sources}\n")
endfunction()
