add_subdirectory(link)
add_subdirectory(system)
