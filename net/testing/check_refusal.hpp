// An assertion for parsers of text that a user typed.
#pragma once

#include <doctest/doctest.h>

#include <string>

#include "tickwire/types.hpp"

namespace tickwire::testing {

/// `read(text)` must throw a UsageError whose message is one line and contains `cause`.
template <typename Read>
void check_refusal(Read read, const std::string& text, const std::string& cause) {
  std::string message = "it was accepted";
  try {
    read(text);
  } catch (const UsageError& error) {
    message = error.what();
  }
  INFO(text, " gave: ", message);
  CHECK(message.find(cause) != std::string::npos);
  CHECK(message.find('\n') == std::string::npos);
}

}  // namespace tickwire::testing
