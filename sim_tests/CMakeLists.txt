add_subdirectory(link)
add_subdirectory(loss_report)
add_subdirectory(system)
