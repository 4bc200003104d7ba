target_sources(
  tickwire_net
  PRIVATE cpace.cpp
          guess_limits.cpp
          key_file.cpp
          password_file.cpp
          proofs.cpp
          ristretto.cpp
          secrets.cpp)

if(TICKWIRE_TESTS)
  target_sources(
    net-tests
    PRIVATE tests/cpace_test.cpp
            tests/credential_files_test.cpp
            tests/password_test.cpp
            tests/proofs_test.cpp)
endif()
