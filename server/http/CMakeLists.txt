find_package(nlohmann_json CONFIG REQUIRED)
pkg_check_modules(MICROHTTPD REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.73)
pkg_check_modules(PROMETHEUS REQUIRED IMPORTED_TARGET prometheus-cpp-core)

add_library(tickwire_http STATIC metrics_page.cpp monitor.cpp stats_exchange.cpp status_page.cpp
                                 web_server.cpp)
target_link_libraries(
  tickwire_http
  PUBLIC tickwire_hosting PkgConfig::PROMETHEUS
  PRIVATE PkgConfig::MICROHTTPD nlohmann_json::nlohmann_json tickwire_cli)
tickwire_includes_windows_headers(tickwire_http web_server.cpp)
