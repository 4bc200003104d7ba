# Defines the target stock_enet: ENet with its own clock and sockets, as other programs use it. The
# tests and the benchmark's baseline link it.

if(TICKWIRE_ENET_KIND STREQUAL "source")
  file(GLOB files "${TICKWIRE_ENET_SOURCE}/*.c")
  add_library(stock_enet STATIC EXCLUDE_FROM_ALL ${files})
  target_include_directories(stock_enet SYSTEM PUBLIC "${TICKWIRE_ENET_SOURCE}/include")
  target_compile_definitions(stock_enet PRIVATE HAS_FCNTL HAS_POLL HAS_MSGHDR_FLAGS HAS_SOCKLEN_T)
  target_compile_options(stock_enet PRIVATE -w -fno-strict-aliasing -fno-sanitize=undefined)
  target_link_libraries(stock_enet PUBLIC "$<$<PLATFORM_ID:Windows>:winmm;ws2_32>")
  set_target_properties(stock_enet PROPERTIES UNITY_BUILD FALSE)
else()
  add_library(stock_enet INTERFACE)
  target_link_libraries(
    stock_enet
    INTERFACE $<IF:$<TARGET_EXISTS:tickwire::enet_archive>,tickwire::enet_archive,PkgConfig::TICKWIRE_ENET>)
endif()
