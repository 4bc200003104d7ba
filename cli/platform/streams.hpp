// Unbuffered access to the standard streams. stdio is avoided because, at exit, it would wait for
// any thread that is blocked in it.
#pragma once

#include <string>
#include <string_view>

namespace cli {

inline constexpr int standard_input = 0;
inline constexpr int standard_output = 1;
inline constexpr int standard_error = 2;

/// Blocks until `text` is written. Gives up silently if the reader is gone or the disk is full.
void write_all(int descriptor, std::string_view text);

/// Blocks until there is input, and returns an empty string at the end of input. A background job
/// blocks until it returns to the foreground.
std::string read_some(int descriptor);

/// Whether more input may follow the end of input, as when a named pipe gets a new writer.
bool can_resume_after_eof(int descriptor);

/// Whether the descriptor is a terminal that understands escape sequences.
bool is_terminal(int descriptor);

}  // namespace cli
