target_sources(
  tickwire_net
  PRIVATE channel.cpp
          datagram_cipher.cpp
          fingerprint.cpp
          handshake.cpp
          noise.cpp)

if(TICKWIRE_TESTS)
  target_sources(
    net-tests
    PRIVATE tests/channel_test.cpp
            tests/datagram_cipher_test.cpp
            tests/handshake_flood_test.cpp
            tests/noise_test.cpp
            tests/on_path_test.cpp)
endif()
