// Finds the fields of one record or message that its `write` and `read` lose, change or refuse.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "net/lab/checker/fields.hpp"
#include "net/lab/report/recorder.hpp"
#include "tickwire/detail/lab_core.hpp"

namespace tickwire::lab {

class WireCheck {
 public:
  /// `name` is the type's role in the game, such as "Player".
  WireCheck(std::string name, const detail::RoundTrip& codec, Recorder& recorder);

  void on_records(detail::Words records, Tick tick);
  void on_message(detail::PayloadReader message, Tick tick);

  /// Reports the fields for which no value ever got through `read` and `write`.
  void finish();

  /// Reports that `field` is lost or changed.
  void fail(const std::string& field, Tick tick, const std::string& how);

  [[nodiscard]] std::vector<Difference> compare(detail::Words one, detail::Words other) const;

 private:
  void check_round_trip(DynamicRecord& written, Tick tick);
  [[nodiscard]] std::string refused_field(DynamicRecord& written) const;
  /// `record` is `root`, or a struct within it.
  void probe_fields(DynamicRecord& root, capnp::DynamicStruct::Builder record,
                    const std::string& name, Tick tick);
  [[nodiscard]] bool is_serialized(DynamicRecord& root, capnp::DynamicStruct::Builder record,
                                   capnp::StructSchema::Field field) const;
  [[nodiscard]] bool is_conditionally_serialized(DynamicRecord& root,
                                                 capnp::DynamicStruct::Builder record,
                                                 capnp::StructSchema::Field field) const;
  /// Runs `read` and then `write`. Returns false if `read` refuses the record.
  bool round_trip(DynamicRecord& written, DynamicRecord& back) const;

  std::string name_;
  detail::RoundTrip codec_;
  Recorder& recorder_;

  /// The OR of all records so far. A record that sets no new bit needs only the quick check.
  std::vector<detail::Word> bits_seen_;
  bool seen_any_ = false;
  std::set<std::string> serialized_fields_;
  /// Each field's name, and the tick at which it was first probed.
  std::map<std::string, Tick> unserialized_fields_;
};

}  // namespace tickwire::lab
