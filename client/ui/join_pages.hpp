// The menu's pages between Connect and the game: waiting, the password, and questions of trust.
#pragma once

#include <string>

#include "client/session/join_flow.hpp"

namespace client {

class JoinPages {
 public:
  /// Call when `flow` has moved to another step.
  void open(const JoinFlow& flow);
  /// Passes the user's answers to `flow`. Returns false if the user cancelled.
  bool draw(JoinFlow& flow);

  static std::string window_title(JoinFlow::Step step);
  /// Returns false if the user cancelled.
  static bool draw_connecting(const std::string& server);

 private:
  bool draw_password(JoinFlow& flow);

  std::string password_;
  bool opening_ = false;
};

}  // namespace client
