#include "server/view_copier.hpp"

#include <algorithm>

#include "world/shared/ground.hpp"

namespace hosting {
namespace {

// Covers every patch at the default size. At the largest size, a full pass takes about 0.5 s.
constexpr std::size_t patches_compared_per_copy = 1024;

}  // namespace

std::shared_ptr<const ServerView> ViewCopier::copy(cubes::World& world) {
  compare_patches(world.level());
  return std::make_shared<ServerView>(ServerView{world.tick(), world.entities(), patches_});
}

void ViewCopier::compare_patches(const cubes::Level& level) {
  const bool first = keys_.empty();
  if (first) keys_ = all_patch_keys(level.map());
  const std::size_t count =
      first ? keys_.size() : std::min(keys_.size(), patches_compared_per_copy);

  std::shared_ptr<ServerView::Patches> changed;
  for (std::size_t i = 0; i < count; ++i) {
    const tickwire::PatchKey key = keys_[next_key_++ % keys_.size()];
    const cubes::Patch patch = level.patch(key).value();
    if (!first && patches_->at(key) == patch) continue;

    if (!changed) changed = std::make_shared<ServerView::Patches>(*patches_);
    (*changed)[key] = patch;
  }
  if (changed) patches_ = changed;
}

}  // namespace hosting
