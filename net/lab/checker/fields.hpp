// Compares and prints a game's records and messages field by field, with Cap'n Proto's reflection.
#pragma once

#include <capnp/dynamic.h>
#include <capnp/message.h>

#include <string>
#include <vector>

#include "tickwire/detail/records.hpp"

namespace tickwire::lab {

/// A mutable copy of a record or message.
class DynamicRecord {
 public:
  explicit DynamicRecord(capnp::StructSchema schema) : schema_{schema} {}
  DynamicRecord(capnp::StructSchema schema, detail::Words record);
  DynamicRecord(capnp::StructSchema schema, detail::PayloadReader message);

  capnp::AnyPointer::Builder payload() { return memory_.getRoot<capnp::AnyPointer>(); }
  capnp::DynamicStruct::Builder fields() { return payload().getAs<capnp::DynamicStruct>(schema_); }

 private:
  capnp::StructSchema schema_;
  capnp::MallocMessageBuilder memory_;
};

struct Difference {
  /// Such as "Map.pillars[].radius".
  std::string field;
  std::string one;
  std::string other;
};

/// Lists each differing field once, in the schema's order. `name` is the prefix of the field names.
std::vector<Difference> differences(const std::string& name, DynamicRecord& one,
                                    DynamicRecord& other);

std::string format_differences(const std::vector<Difference>& differences);

/// All fields, except union members that are not set.
std::vector<capnp::StructSchema::Field> present_fields(capnp::DynamicStruct::Reader record);

std::string field_name(const std::string& parent, capnp::StructSchema::Field field);

}  // namespace tickwire::lab
