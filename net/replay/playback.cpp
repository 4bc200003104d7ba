#include "net/replay/playback.hpp"

#include <utility>

namespace tickwire {
namespace {

template <typename Hook>
void pass_payload(const SharedPacket& packet, Hook hook) {
  unpack<capnp::AnyPointer>(
      *packet, [&](detail::PayloadReader payload) { hook(within_size_limit(payload)); });
}

}  // namespace

Playback::Playback(const std::filesystem::path& path, const detail::GameInfo& game,
                   detail::ClientHooks& hooks)
    : file_{path, game},
      widths_{widths_of(game)},
      hooks_{hooks},
      world_{std::make_unique<WorldState>(widths_)} {
  seek(file_.first_tick());
}

void Playback::seek(Tick tick) {
  FrameCursor cursor{file_, file_.keyframe_for(tick), widths_};
  auto world = std::make_unique<WorldState>(widths_);
  std::optional<WorldChanges> next;
  for (next = cursor.next(); next && next->tick <= tick; next = cursor.next()) {
    check(*next);
    world->apply(*next);
  }
  if (next) check(*next);
  if (!world->map) throw BadMessage{"a keyframe with no map"};

  try {
    deliver_map_and_details(*world);
  } catch (const BadMessage&) {
    deliver_map_and_details(*world_);
    throw;
  }
  world_ = std::move(world);
  cursor_ = std::move(cursor);
  next_ = std::move(next);
  failure_ = nullptr;
}

void Playback::play_to(Tick tick) {
  if (failure_) std::rethrow_exception(failure_);
  try {
    while (next_ && next_->tick <= tick) {
      world_->apply(*next_);
      deliver(*next_);
      next_ = cursor_->next();
      if (next_) check(*next_);
    }
  } catch (...) {
    next_.reset();
    failure_ = std::current_exception();
    throw;
  }
}

void Playback::check(const WorldChanges& changes) {
  hooks_.check({}, changes.entities.words, changes.status, changes.patch_words);
}

void Playback::deliver(const WorldChanges& changes) {
  if (changes.map) pass_payload(changes.map, [&](auto map) { hooks_.on_map(map); });
  for (const WorldChanges::Detail& change : changes.details) {
    deliver_detail(change.id, change.value);
  }
  for (const SharedPacket& packet : changes.messages) {
    pass_payload(packet, [&](auto message) { hooks_.on_message(message); });
  }
}

void Playback::deliver_detail(EntityId id, const SharedPacket& value) {
  if (value) {
    pass_payload(value, [&](auto payload) { hooks_.on_detail(id, Audience::viewers, payload); });
    delivered_.insert(id);
  } else if (delivered_.erase(id) == 1) {
    hooks_.on_detail(id, Audience::viewers, std::nullopt);
  }
}

void Playback::deliver_map_and_details(const WorldState& world) {
  while (!delivered_.empty()) deliver_detail(*delivered_.begin(), nullptr);
  for (const auto& [id, value] : world.details) deliver_detail(id, value);
  if (world.map) pass_payload(world.map, [&](auto map) { hooks_.on_map(map); });
}

}  // namespace tickwire
