# Runs the golden test with the rules built by g++ and clang, at -O0 and -O2. Only the rules are
# recompiled, as a single file, because most of the compile time goes into parsing headers.
find_program(TICKWIRE_GCC g++ REQUIRED)
find_program(TICKWIRE_CLANG NAMES clang++-19 clang++ REQUIRED)

get_target_property(sources tickwire_world SOURCES)
list(TRANSFORM sources REPLACE ".+" "#include \"world/\\0\"\n")
set(all_rules "${CMAKE_CURRENT_BINARY_DIR}/all_rules.cpp")
string(JOIN "" includes ${sources})
file(CONFIGURE OUTPUT "${all_rules}" CONTENT "${includes}")

add_library(world_golden_test OBJECT ../rules/tests/golden_test.cpp)
target_link_libraries(world_golden_test PUBLIC tickwire_world tickwire_net_internals
                                               tickwire_test_main)

foreach(compiler IN ITEMS GCC CLANG)
  foreach(level IN ITEMS O0 O2)
    string(TOLOWER "golden-${compiler}-${level}" name)
    add_custom_command(
      OUTPUT ${name}.o
      COMMAND "${TICKWIRE_${compiler}}" -std=c++20 -${level} -fPIE -MD -MF ${name}.d
              "-I$<JOIN:$<TARGET_PROPERTY:tickwire_world,INCLUDE_DIRECTORIES>,;-I>"
              ${TICKWIRE_CAPNP_WORKAROUND} -c "${all_rules}" -o ${name}.o
      DEPENDS "${all_rules}" tickwire_cubes_schema
      DEPFILE ${name}.d
      COMMENT "Compiling the rules for ${name}"
      COMMAND_EXPAND_LISTS VERBATIM)

    # The linker takes the rules from this object, so tickwire_world adds only its dependencies.
    tickwire_add_tests(${name} SOURCES ${name}.o LIBRARIES world_golden_test)
  endforeach()
endforeach()
