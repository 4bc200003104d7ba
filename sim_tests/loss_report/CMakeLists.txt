tickwire_add_pytest("loss report" "${CMAKE_CURRENT_SOURCE_DIR}/tests")
