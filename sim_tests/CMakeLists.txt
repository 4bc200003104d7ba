add_subdirectory(link)
add_subdirectory(loss_report)
add_subdirectory(sim)
add_subdirectory(system)
