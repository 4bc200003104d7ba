#include "net/lab/checker/fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

namespace tickwire::lab {
namespace {

using Value = capnp::DynamicValue;

constexpr std::size_t max_value_bytes = 60;

std::string format_field_value(const Value::Reader& value) {
  std::string text = kj::str(value).cStr();
  if (text.size() <= max_value_bytes) return text;

  std::size_t end = max_value_bytes;
  // Do not cut inside a UTF-8 character.
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;
  return text.substr(0, end) + "...";
}

class FieldComparison {
 public:
  void values(const std::string& name, const Value::Reader& one, const Value::Reader& other) {
    if (one.getType() == Value::STRUCT) {
      structs(name, one.as<capnp::DynamicStruct>(), other.as<capnp::DynamicStruct>());
    } else if (one.getType() == Value::LIST) {
      lists(name, one.as<capnp::DynamicList>(), other.as<capnp::DynamicList>());
    } else if (!same_leaf(one, other)) {
      add_difference({name, format_field_value(one), format_field_value(other)});
    }
  }

  std::vector<Difference> found;

 private:
  static bool same_leaf(const Value::Reader& one, const Value::Reader& other) {
    if (one.getType() != Value::FLOAT) return kj::str(one) == kj::str(other);
    return std::bit_cast<std::uint64_t>(one.as<double>()) ==
           std::bit_cast<std::uint64_t>(other.as<double>());
  }

  void structs(const std::string& name, capnp::DynamicStruct::Reader one,
               capnp::DynamicStruct::Reader other) {
    const auto fields = present_fields(one);
    const auto others = present_fields(other);
    for (std::size_t i = 0; i < std::min(fields.size(), others.size()); ++i) {
      if (fields[i] != others[i]) {
        add_difference({field_name(name, fields[i]), "set", field_name(name, others[i])});
      } else if (one.has(fields[i]) || other.has(fields[i])) {
        values(field_name(name, fields[i]), one.get(fields[i]), other.get(fields[i]));
      }
    }
  }

  void lists(const std::string& name, capnp::DynamicList::Reader one,
             capnp::DynamicList::Reader other) {
    if (one.size() != other.size()) {
      return add_difference({name, "a list of " + std::to_string(one.size()),
                             "a list of " + std::to_string(other.size())});
    }
    for (unsigned i = 0; i < one.size(); ++i) values(name + "[]", one[i], other[i]);
  }

  void add_difference(Difference difference) {
    if (std::ranges::find(found, difference.field, &Difference::field) == found.end()) {
      found.push_back(std::move(difference));
    }
  }
};

}  // namespace

DynamicRecord::DynamicRecord(capnp::StructSchema schema, detail::Words record) : schema_{schema} {
  auto data = payload().initAsAnyStruct(record.size(), 0).getDataSection();
  std::memcpy(data.begin(), record.data(), record.size_bytes());
}

DynamicRecord::DynamicRecord(capnp::StructSchema schema, detail::PayloadReader message)
    : schema_{schema} {
  payload().set(message);
}

std::vector<Difference> differences(const std::string& name, DynamicRecord& one,
                                    DynamicRecord& other) {
  FieldComparison comparison;
  comparison.values(name, one.fields().asReader(), other.fields().asReader());
  return std::move(comparison.found);
}

std::string format_differences(const std::vector<Difference>& differences) {
  std::vector<std::string> phrases;
  phrases.reserve(differences.size());
  for (const auto& [field, first, second] : differences) {
    phrases.push_back(fmt::format("{} is {} versus {}", field, first, second));
  }
  return fmt::format("{}", fmt::join(phrases, "; "));
}

std::vector<capnp::StructSchema::Field> present_fields(capnp::DynamicStruct::Reader record) {
  std::vector<capnp::StructSchema::Field> fields;
  for (const auto field : record.getSchema().getNonUnionFields()) fields.push_back(field);
  for (const auto field : record.getSchema().getUnionFields()) {
    if (record.which().orDefault(capnp::StructSchema::Field{}) == field) fields.push_back(field);
  }
  return fields;
}

std::string field_name(const std::string& parent, capnp::StructSchema::Field field) {
  return parent + '.' + field.getProto().getName().cStr();
}

}  // namespace tickwire::lab
