#include "world/shared/messages.hpp"

#include <fmt/format.h>

namespace cubes {

using tickwire::read_fields;
using tickwire::write_fields;

Hello Hello::read(Schema::Reader from) {
  Hello hello;
  read_fields(hello, from);
  if (from.getWantsColour()) hello.colour = from.getColour();
  return hello;
}

void Hello::write(Schema::Builder to) const {
  write_fields(*this, to);
  to.setWantsColour(colour.has_value());
  to.setColour(colour.value_or(0));
}

std::string to_string(const Line& line) {
  switch (line.channel) {
    case ChatChannel::world:
      return fmt::format("{}: {}", line.name, line.text);
    case ChatChannel::say:
      return fmt::format("[near] {}: {}", line.name, line.text);
    case ChatChannel::party:
      return fmt::format("[party {}] {}: {}", line.to, line.name, line.text);
    case ChatChannel::whisper:
      return fmt::format("[{} to {}] {}", line.name, line.to, line.text);
    case ChatChannel::named:
      return fmt::format("[#{}] {}: {}", line.to, line.name, line.text);
    case ChatChannel::notice:
    case ChatChannel::banner:
      break;
  }
  return line.text;
}

std::string clean_reply_line(std::string_view text) {
  std::string_view rest = text.substr(0, max_reply_line_bytes);
  std::string line;
  for (std::size_t space = rest.find(' '); space != std::string_view::npos;
       space = rest.find(' ')) {
    line += clean_text(rest.substr(0, space)) + ' ';
    rest.remove_prefix(space + 1);
  }
  return line + clean_text(rest);
}

Message Message::read(Schema::Reader from) {
  Message message;
  read_fields(message, from);
  if (from.getAdminChanged()) message.admin = from.getAdmin();
  if (from.hasReply()) read_fields(message.reply.emplace(), from.getReply());
  return message;
}

void Message::write(Schema::Builder to) const {
  write_fields(*this, to);
  to.setAdminChanged(admin.has_value());
  to.setAdmin(admin.value_or(false));
  if (reply) write_fields(*reply, to.initReply());
}

}  // namespace cubes
