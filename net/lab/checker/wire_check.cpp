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

bool is_ignored_field(Field field) {
  const capnp::Type type = field.getType();
  // A Cap'n Proto field cannot be deleted, so games name unused fields "obsolete...".
  return type.isVoid() || type.isAnyPointer() || type.isInterface() ||
         field.getProto().getName().startsWith("obsolete");
}

bool is_scalar(capnp::Type type) {
  return !type.isVoid() && !type.isText() && !type.isData() && !type.isList() && !type.isStruct() &&
         !type.isAnyPointer() && !type.isInterface();
}

/// Sets the field to a few values in turn. Returns true as soon as `has_effect` does.
bool vary(DynamicStruct::Builder record, Field field, const std::function<bool()>& has_effect) {
  const auto with = [&](const capnp::DynamicValue::Reader& value) {
    record.set(field, value);
    return has_effect();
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
    return has_effect();
  }
  if (type.isList() || type.isData()) {
    record.init(field, 1);
    return has_effect();
  }
  return with(1) || with(100);
}

}  // namespace

WireCheck::WireCheck(std::string name, const detail::RoundTrip& codec, Recorder& recorder)
    : name_{std::move(name)}, codec_{codec}, recorder_{recorder}, bits_seen_(codec.words) {}

void WireCheck::on_records(detail::Words records, Tick tick) {
  for (; !records.empty(); records = records.subspan(codec_.words)) {
    const detail::Words record = records.first(codec_.words);

    bool has_new_bits = !std::exchange(seen_any_, true);
    for (std::size_t i = 0; i < record.size(); ++i) {
      has_new_bits = has_new_bits || (record[i] & ~bits_seen_[i]) != 0;
      bits_seen_[i] |= record[i];
    }
    try {
      if (!has_new_bits && codec_.is_lossless(record)) continue;
    } catch (const BadMessage&) {  // NOLINT(bugprone-empty-catch): `check_round_trip` reports it
    }

    DynamicRecord written{codec_.schema, record};
    check_round_trip(written, tick);
  }
}

void WireCheck::on_message(detail::PayloadReader message, Tick tick) {
  DynamicRecord written{codec_.schema, message};
  check_round_trip(written, tick);
}

void WireCheck::finish() {
  for (const auto& [field, tick] : unserialized_fields_) {
    fail(field, tick,
         "no value of this field gets through; check that `read` and `write` both copy it");
  }
}

void WireCheck::fail(const std::string& field, Tick tick, const std::string& how) {
  recorder_.fail(fmt::format("{} is lost or changed in serialization", field),
                 fmt::format("at tick {}: {}", tick, how));
}

std::vector<Difference> WireCheck::compare(detail::Words one, detail::Words other) const {
  DynamicRecord first{codec_.schema, one};
  DynamicRecord second{codec_.schema, other};
  return differences(name_, first, second);
}

void WireCheck::check_round_trip(DynamicRecord& written, Tick tick) {
  DynamicRecord back{codec_.schema};
  try {
    codec_.message(written.payload().asReader(), back.payload());
  } catch (const BadMessage& refusal) {
    return fail(refused_field(written), tick,
                fmt::format("`read` refuses what `write` wrote: {}", refusal.what()));
  }

  for (const auto& [field, sent, received] : differences(name_, written, back)) {
    fail(field, tick, fmt::format("{} came back as {}", sent, received));
  }
  probe_fields(written, written.fields(), name_, tick);
}

// `read` accepts an all-zero struct, so clearing the fields one by one finds the one that it
// refuses.
std::string WireCheck::refused_field(DynamicRecord& written) const {
  for (const Field field : present_fields(written.fields().asReader())) {
    written.fields().clear(field);
    if (DynamicRecord back{codec_.schema}; round_trip(written, back))
      return field_name(name_, field);
  }
  return name_;
}

// A field that `write` forgets is always zero, so a round trip never changes it. Such fields are
// found by setting them to other values.
void WireCheck::probe_fields(DynamicRecord& root, DynamicStruct::Builder record,
                             const std::string& name, Tick tick) {
  for (const Field field : present_fields(record.asReader())) {
    if (is_ignored_field(field)) continue;
    const std::string path = field_name(name, field);
    const capnp::Type type = field.getType();
    const bool written =
        field.getProto().isGroup() || record.has(field, capnp::HasMode::NON_DEFAULT);

    if (written && type.isStruct()) {
      probe_fields(root, record.get(field).as<DynamicStruct>(), path, tick);
    }
    if (written && type.isList() && type.asList().getElementType().isStruct()) {
      auto list = record.get(field).as<DynamicList>();
      // NOLINTNEXTLINE(modernize-loop-convert): its iterator does not compile in Cap'n Proto 0.9
      for (unsigned i = 0; i < list.size(); ++i) {
        probe_fields(root, list[i].as<DynamicStruct>(), path + "[]", tick);
      }
    }

    if (serialized_fields_.contains(path)) continue;
    const bool first_try = !unserialized_fields_.contains(path);
    if (written || is_serialized(root, record, field) ||
        (first_try && is_conditionally_serialized(root, record, field))) {
      serialized_fields_.insert(path);
      unserialized_fields_.erase(path);
    } else {
      unserialized_fields_.emplace(path, tick);
    }
  }
}

bool WireCheck::is_serialized(DynamicRecord& root, DynamicStruct::Builder record,
                              Field field) const {
  DynamicRecord baseline{codec_.schema};
  if (!round_trip(root, baseline)) return false;

  const bool has_effect = vary(record, field, [&] {
    DynamicRecord back{codec_.schema};
    return !round_trip(root, back) || back.payload().asReader().equals(
                                          baseline.payload().asReader()) != capnp::Equality::EQUAL;
  });
  record.clear(field);
  return has_effect;
}

// For a field that is written only when another is set, such as an aim that is written only with a
// shot, in a run where nobody shoots.
bool WireCheck::is_conditionally_serialized(DynamicRecord& root, DynamicStruct::Builder record,
                                            Field field) const {
  return std::ranges::any_of(present_fields(record.asReader()), [&](Field other) {
    if (other == field || !is_scalar(other.getType())) return false;

    const capnp::DynamicValue::Reader before = record.asReader().get(other);
    const bool serialized = vary(record, other, [&] { return is_serialized(root, record, field); });
    record.set(other, before);
    return serialized;
  });
}

bool WireCheck::round_trip(DynamicRecord& written, DynamicRecord& back) const {
  try {
    codec_.message(written.payload().asReader(), back.payload());
    return true;
  } catch (const BadMessage&) {
    return false;
  }
}

}  // namespace tickwire::lab
