target_sources(tickwire_net PRIVATE blob_receiver.cpp blob_sender.cpp blob_window.cpp)

if(TICKWIRE_TESTS)
  target_sources(net-tests PRIVATE tests/blobs_test.cpp)
endif()
