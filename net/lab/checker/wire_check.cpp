#include "net/lab/checker/wire_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace tickwire::lab {
namespace {

using capnp::DynamicList;
using capnp::DynamicStruct;
using Field = capnp::StructSchema::Field;

bool carries_nothing(Field field) {
  const capnp::Type type = field.getType();
  // Cap'n Proto lets no field be deleted, so one that is out of use gets such a name.
  return type.isVoid() || type.isAnyPointer() || type.isInterface() ||
         field.getProto().getName().startsWith("obsolete");
}

bool is_scalar(capnp::Type type) {
  return !type.isVoid() && !type.isText() && !type.isData() && !type.isList() && !type.isStruct() &&
         !type.isAnyPointer() && !type.isInterface();
}

/// Sets the field to some values in turn, until `noticed`.
bool vary(DynamicStruct::Builder record, Field field, const std::function<bool()>& noticed) {
  const auto with = [&](const capnp::DynamicValue::Reader& value) {
    record.set(field, value);
    return noticed();
  };

  const capnp::Type type = field.getType();
  if (type.isBool()) return with(true) || with(false);
  if (type.isText()) return with("a");
  if (type.isEnum()) {
    for (const auto enumerant : type.asEnum().getEnumerants()) {
      if (with(capnp::DynamicEnum{enumerant})) return true;
    }
    return false;
  }
  if (type.isStruct()) {
    record.init(field);
    return noticed();
  }
  if (type.isList() || type.isData()) {
    record.init(field, 1);
    return noticed();
  }
  return with(1) || with(100);
}

}  // namespace

WireCheck::WireCheck(std::string name, const detail::RoundTrip& trip, Recorder& recorder)
    : name_{std::move(name)}, trip_{trip}, recorder_{recorder}, bits_seen_(trip.words) {}

void WireCheck::on_records(detail::Words end_to_end, Tick tick) {
  for (; !end_to_end.empty(); end_to_end = end_to_end.subspan(trip_.words)) {
    const detail::Words record = end_to_end.first(trip_.words);

    bool telling = !std::exchange(seen_any_, true);
    for (std::size_t i = 0; i < record.size(); ++i) {
      telling = telling || (record[i] & ~bits_seen_[i]) != 0;
      bits_seen_[i] |= record[i];
    }
    try {
      if (!telling && trip_.keeps(record)) continue;
    } catch (const BadMessage&) {  // NOLINT(bugprone-empty-catch): `examine` meets it again
    }

    DynamicRecord written{trip_.schema, record};
    examine(written, tick);
  }
}

void WireCheck::on_message(detail::PayloadReader message, Tick tick) {
  DynamicRecord written{trip_.schema, message};
  examine(written, tick);
}

void WireCheck::finish() {
  for (const auto& [field, tick] : not_yet_carried_) {
    fail(field, tick, "whatever it is set to, `read` and then `write` leave it out");
  }
}

void WireCheck::fail(const std::string& field, Tick tick, const std::string& how) {
  recorder_.fail(fmt::format("{} does not survive the wire", field),
                 fmt::format("at tick {}: {}", tick, how));
}

std::vector<Difference> WireCheck::compare(detail::Words one, detail::Words other) const {
  DynamicRecord first{trip_.schema, one};
  DynamicRecord second{trip_.schema, other};
  return differences(name_, first, second);
}

void WireCheck::examine(DynamicRecord& written, Tick tick) {
  DynamicRecord back{trip_.schema};
  try {
    trip_.message(written.payload().asReader(), back.payload());
  } catch (const BadMessage& refusal) {
    return fail(refused_field(written), tick,
                fmt::format("`read` refuses what `write` wrote: {}", refusal.what()));
  }

  for (const auto& [field, sent, received] : differences(name_, written, back)) {
    fail(field, tick, fmt::format("{} came back as {}", sent, received));
  }
  try_fields(written, written.fields(), name_, tick);
}

// `read` accepts a struct that is all zero, so clearing field after field comes to the one at
// fault.
std::string WireCheck::refused_field(DynamicRecord& written) const {
  for (const Field field : present_fields(written.fields().asReader())) {
    written.fields().clear(field);
    if (DynamicRecord back{trip_.schema}; send(written, back)) return field_name(name_, field);
  }
  return name_;
}

// A field that `write` forgets is zero in all that is sent, and so never seems to change.
void WireCheck::try_fields(DynamicRecord& whole, DynamicStruct::Builder record,
                           const std::string& name, Tick tick) {
  for (const Field field : present_fields(record.asReader())) {
    if (carries_nothing(field)) continue;
    const std::string path = field_name(name, field);
    const capnp::Type type = field.getType();
    const bool written =
        field.getProto().isGroup() || record.has(field, capnp::HasMode::NON_DEFAULT);

    if (written && type.isStruct()) {
      try_fields(whole, record.get(field).as<DynamicStruct>(), path, tick);
    }
    if (written && type.isList() && type.asList().getElementType().isStruct()) {
      auto list = record.get(field).as<DynamicList>();
      // NOLINTNEXTLINE(modernize-loop-convert): its iterator does not compile in Cap'n Proto 0.9
      for (unsigned i = 0; i < list.size(); ++i) {
        try_fields(whole, list[i].as<DynamicStruct>(), path + "[]", tick);
      }
    }

    if (carried_.contains(path)) continue;
    const bool first_try = !not_yet_carried_.contains(path);
    if (written || comes_through(whole, record, field) ||
        (first_try && comes_through_with_another(whole, record, field))) {
      carried_.insert(path);
      not_yet_carried_.erase(path);
    } else {
      not_yet_carried_.emplace(path, tick);
    }
  }
}

bool WireCheck::comes_through(DynamicRecord& whole, DynamicStruct::Builder record,
                              Field field) const {
  DynamicRecord usual{trip_.schema};
  if (!send(whole, usual)) return false;

  const bool noticed = vary(record, field, [&] {
    DynamicRecord back{trip_.schema};
    return !send(whole, back) ||
           back.payload().asReader().equals(usual.payload().asReader()) != capnp::Equality::EQUAL;
  });
  record.clear(field);
  return noticed;
}

// Such as an aim that is written only with a shot, in a run where nobody shoots.
bool WireCheck::comes_through_with_another(DynamicRecord& whole, DynamicStruct::Builder record,
                                           Field field) const {
  return std::ranges::any_of(present_fields(record.asReader()), [&](Field other) {
    if (other == field || !is_scalar(other.getType())) return false;

    const capnp::DynamicValue::Reader before = record.asReader().get(other);
    const bool through = vary(record, other, [&] { return comes_through(whole, record, field); });
    record.set(other, before);
    return through;
  });
}

bool WireCheck::send(DynamicRecord& written, DynamicRecord& back) const {
  try {
    trip_.message(written.payload().asReader(), back.payload());
    return true;
  } catch (const BadMessage&) {
    return false;
  }
}

}  // namespace tickwire::lab
