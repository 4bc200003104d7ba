#include "server/http/web_server.hpp"

#include <fmt/format.h>
#include <microhttpd.h>

#include <string_view>
#include <system_error>
#include <utility>

#include "cli/platform/tcp_listener.hpp"
#include "tickwire/types.hpp"

namespace hosting {
namespace {

// The extra slots are for connections that have been shut down but not yet closed.
constexpr unsigned max_connections = ConnectionDeadlines::max_open + 32;
// Stops one machine from using every connection slot.
constexpr unsigned max_connections_per_address = 32;
constexpr int poll_timeout_ms = 100;
constexpr std::size_t max_bytes_per_connection = 32 << 10;

Page page_for(const WebServer::Routes& routes, std::string_view method, const std::string& path) {
  if (method != "GET" && method != "HEAD") {
    return {.status = MHD_HTTP_METHOD_NOT_ALLOWED, .body = "only GET and HEAD are served\n"};
  }
  if (const auto route = routes.find(path); route != routes.end()) return route->second();

  Page not_found{.status = MHD_HTTP_NOT_FOUND, .body = "not found; the available pages are:\n"};
  for (const auto& [known, make] : routes) not_found.body += known + "\n";
  return not_found;
}

// Responding on libmicrohttpd's first call leaves any request body unread, and closes the
// connection after the response.
MHD_Result handle_request(void* routes, MHD_Connection* connection, const char* path,
                          const char* method, const char* /*version*/, const char* /*body*/,
                          std::size_t* /*body_size*/, void** /*state*/) try {
  Page page = page_for(*static_cast<const WebServer::Routes*>(routes), method, path);
  const std::unique_ptr<MHD_Response, void (*)(MHD_Response*)> response{
      MHD_create_response_from_buffer(page.body.size(), page.body.data(), MHD_RESPMEM_MUST_COPY),
      MHD_destroy_response};
  if (!response) return MHD_NO;

  MHD_add_response_header(response.get(), "Content-Type", page.type.c_str());
  MHD_add_response_header(response.get(), "X-Content-Type-Options", "nosniff");
  MHD_add_response_header(response.get(), "Allow", "GET, HEAD");
  return MHD_queue_response(connection, page.status, response.get());
} catch (const std::exception&) {
  return MHD_NO;
}

void on_connection_event(void* deadlines, MHD_Connection* connection, void** /*state*/,
                         MHD_ConnectionNotificationCode event) {
  const auto socket = static_cast<std::intptr_t>(
      MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
  if (event == MHD_CONNECTION_NOTIFY_STARTED) {
    static_cast<ConnectionDeadlines*>(deadlines)->on_opened(socket);
  } else {
    static_cast<ConnectionDeadlines*>(deadlines)->on_closed(socket);
  }
}

cli::TcpListener listen_on(const tickwire::Address& bind) try {
  return cli::open_tcp_listener(bind);
} catch (const std::system_error& error) {
  throw tickwire::Error{
      error.code() == std::errc::address_in_use
          ? fmt::format("TCP port {} is in use; free it or pass another port to --http", bind.port)
          : fmt::format("cannot serve HTTP on {}: {}", to_string(bind), error.code().message())};
}

MHD_Daemon* start_daemon(const cli::TcpListener& listener, WebServer::Routes& routes,
                         ConnectionDeadlines& deadlines) {
  // clang-format off
  return MHD_start_daemon(
      MHD_USE_AUTO, 0, nullptr, nullptr,
      handle_request, &routes,
      MHD_OPTION_LISTEN_SOCKET, static_cast<MHD_socket>(listener.socket),
      MHD_OPTION_CONNECTION_LIMIT, max_connections,
      MHD_OPTION_PER_IP_CONNECTION_LIMIT, max_connections_per_address,
      MHD_OPTION_NOTIFY_CONNECTION, on_connection_event, &deadlines,
      MHD_OPTION_CONNECTION_MEMORY_LIMIT, max_bytes_per_connection,
      MHD_OPTION_END);
  // clang-format on
}

}  // namespace

WebServer::WebServer(const tickwire::Address& bind, Routes routes)
    : routes_{std::move(routes)}, daemon_{nullptr, MHD_stop_daemon} {
  const cli::TcpListener listener = listen_on(bind);
  address_ = listener.address;
  daemon_.reset(start_daemon(listener, routes_, deadlines_));
  if (!daemon_) throw tickwire::Error{fmt::format("cannot serve HTTP on {}", to_string(bind))};

  thread_ = std::thread{[this] {
    while (!stopping_) {
      MHD_run_wait(daemon_.get(), poll_timeout_ms);
      deadlines_.drop_overdue();
    }
  }};
}

WebServer::~WebServer() {
  stopping_ = true;
  thread_.join();
}

}  // namespace hosting
