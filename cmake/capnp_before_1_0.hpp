// A workaround that is force-included in every file that uses a Cap'n Proto older than 1.0. Those
// versions rely on C++20 to swap the operands of an operator==, but newer compilers do not swap
// them if a matching operator!= also exists.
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
