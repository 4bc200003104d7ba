find_package(tomlplusplus CONFIG REQUIRED)

# An object library, so that the installed lab holds this code and tickwire::net needs no toml++.
add_library(tickwire_toml OBJECT toml_section.cpp)
target_link_libraries(tickwire_toml PRIVATE tickwire_net_internals tomlplusplus::tomlplusplus)
target_compile_options(tickwire_toml PRIVATE ${TICKWIRE_LIBRARY_OPTIONS})
# It runs once, and would take far longer to optimise than to run.
set_source_files_properties(toml_section.cpp PROPERTIES COMPILE_OPTIONS -O0)
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(tickwire_toml PROPERTIES EXCLUDE_FROM_ALL TRUE)
endif()
