// On Windows, Cap'n Proto takes an exception's stack trace with calls that are not thread-safe.
#pragma once

#include <kj/exception.h>

namespace tickwire {

#ifdef _WIN32
/// While one is on the stack, Cap'n Proto can safely throw on this thread.
class StackTraceGuard final : public kj::ExceptionCallback {
  StackTraceMode stackTraceMode() override { return StackTraceMode::NONE; }
};
#else
/// Not a callback, because Cap'n Proto refuses one that AddressSanitizer has moved off the stack.
class StackTraceGuard {};
#endif

}  // namespace tickwire
