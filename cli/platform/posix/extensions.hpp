// Calls that differ between Linux (../linux/extensions.cpp) and other POSIX systems (plain.cpp).
// Those two files also define `prefer_huge_pages`.
#pragma once

namespace cli {

/// Takes a FileLock's lock without waiting. On failure, returns false and sets errno.
bool try_lock_descriptor(int descriptor);

}  // namespace cli
