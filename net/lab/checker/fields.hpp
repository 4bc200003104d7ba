// Looks at a game's records and messages field by field, through their schemas.
#pragma once

#include <capnp/dynamic.h>
#include <capnp/message.h>

#include <string>
#include <vector>

#include "tickwire/detail/records.hpp"

namespace tickwire::lab {

/// A record or message in memory of its own, whose fields can be changed.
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

/// In the schema's order, and each field once. `name` starts each field's name.
std::vector<Difference> differences(const std::string& name, DynamicRecord& one,
                                    DynamicRecord& other);

/// Short, and on one line.
std::string format_field_value(const capnp::DynamicValue::Reader& value);

/// All but the members of a union that are not set.
std::vector<capnp::StructSchema::Field> present_fields(capnp::DynamicStruct::Reader record);

std::string field_name(const std::string& parent, capnp::StructSchema::Field field);

}  // namespace tickwire::lab
