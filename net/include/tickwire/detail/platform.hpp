// The machine that a Server or Client runs on. Only the library knows more of it than its name.
#pragma once

namespace tickwire {

/// Supplies time, sockets and secrets. It must outlive whatever runs on it.
class Platform;

/// The real machine. Any thread may use it.
Platform& system_platform();

}  // namespace tickwire
