#include "net/replication/detail_store.hpp"

#include <utility>

namespace tickwire {

void DetailStore::set(EntityId id, Audience audience, SharedPacket payload) {
  const DetailKey key{id, audience == Audience::owner ? audience : Audience::viewers};
  const bool to_send = payload && audience != Audience::spectators;
  const Value& old = find(key);
  const bool same = old.payload && payload ? *old.payload == *payload : old.payload == payload;
  if (same && to_send == (old.message != nullptr)) return;
  any_to_send_ = any_to_send_ || to_send;

  const auto index = static_cast<std::size_t>(key.id);
  if (index >= values_.size()) values_.resize(index + 1);
  Value& value = values_[index][static_cast<std::size_t>(key.audience)];
  value.message = to_send ? detail_message(key, payload) : nullptr;
  value.payload = std::move(payload);
}

void DetailStore::clear(EntityId id) {
  if (static_cast<std::size_t>(id) < values_.size()) values_[static_cast<std::size_t>(id)] = {};
}

const DetailStore::Value& DetailStore::find(DetailKey key) const {
  static const Value none;
  const auto index = static_cast<std::size_t>(key.id);
  return index < values_.size() ? values_[index][static_cast<std::size_t>(key.audience)] : none;
}

SharedPacket detail_message(DetailKey key, const SharedPacket& payload) {
  Packer packer;
  auto message = packer.init<wire::ToClient>().initDetail();
  message.setEntity(static_cast<std::uint16_t>(key.id));
  message.setForOwner(key.audience == Audience::owner);
  message.setRemoved(!payload);
  if (payload) copy_payload(payload, message.initValue());
  return share(packer.finish());
}

}  // namespace tickwire
