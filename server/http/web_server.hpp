// A small read-only HTTP server that runs on its own thread.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <thread>

#include "server/http/deadlines.hpp"
#include "tickwire/address.hpp"

struct MHD_Daemon;

namespace hosting {

struct Page {
  unsigned status = 200;
  std::string type = "text/plain; charset=utf-8";
  std::string body;
};

class WebServer {
 public:
  /// Handlers by path. They are called on the web server's thread, one at a time.
  using Routes = std::map<std::string, std::function<Page()>>;

  /// Starts listening. Throws tickwire::Error.
  WebServer(const tickwire::Address& bind, Routes routes);
  WebServer(const WebServer&) = delete;
  WebServer& operator=(const WebServer&) = delete;
  ~WebServer();

  /// The bound address, with the actual port if port 0 was requested.
  [[nodiscard]] const tickwire::Address& address() const { return address_; }

 private:
  Routes routes_;
  tickwire::Address address_;
  ConnectionDeadlines deadlines_;
  std::unique_ptr<MHD_Daemon, void (*)(MHD_Daemon*)> daemon_;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace hosting
