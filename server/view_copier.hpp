// Copies the server's world for another thread, at a bounded cost each tick.
#pragma once

#include <memory>
#include <vector>

#include "server/hosted_game.hpp"

namespace hosting {

class ViewCopier {
 public:
  std::shared_ptr<const ServerView> copy(cubes::World& world);

 private:
  void compare_patches(const cubes::Level& level);

  std::vector<tickwire::PatchKey> keys_;
  std::size_t next_key_ = 0;
  std::shared_ptr<const ServerView::Patches> patches_ = std::make_shared<ServerView::Patches>();
};

}  // namespace hosting
