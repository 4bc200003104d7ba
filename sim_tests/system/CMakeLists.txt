# Real programs, driven as their users drive them. Each file is one CTest test.
if(NOT TICKWIRE_TESTS)
  return()
endif()

# Debian's python3-* modules belong to this interpreter, whichever is first on PATH.
set(TICKWIRE_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python that has pytest and matplotlib")

file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
  string(REGEX REPLACE ".*/test_(.*)\\.py" "system: \\1" name "${file}")
  add_test(NAME "${name}" COMMAND "${TICKWIRE_PYTHON}" -B -m pytest -q "${file}")
  set_tests_properties(
    "${name}"
    PROPERTIES TIMEOUT 600
               ENVIRONMENT "TICKWIRE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
               SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in ")
endforeach()
