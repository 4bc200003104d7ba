// Read before each file that uses a Cap'n Proto older than 1.0. Its headers count on C++20 to
// reverse an operator==, which newer compilers will not do where there is also an operator!=.
#pragma once

#if __clang_major__ >= 16 || __GNUC__ >= 13

#include <kj/string.h>

namespace kj {

inline bool operator==(const char* text, const StringPtr& other) {
  return other == StringPtr{text};
}

inline bool operator!=(const char* text, const StringPtr& other) {
  return other != StringPtr{text};
}

}  // namespace kj

#endif
