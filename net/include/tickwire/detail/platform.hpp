// Declares Platform: the real or simulated machine that a Server or Client runs on.
#pragma once

namespace tickwire {

/// Supplies the clock, sockets and secure random bytes. Its definition is private to the library.
/// It must outlive everything that uses it.
class Platform;

/// The real machine. Any thread may use it.
Platform& system_platform();

}  // namespace tickwire
