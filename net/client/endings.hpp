// The messages that tell the user why a session ended.
#pragma once

#include <string_view>

#include "session.capnp.h"
#include "tickwire/client_types.hpp"

namespace tickwire {

Ending ending_from_goodbye(wire::Goodbye::Reason reason, std::string_view text);
Ending ending_no_answer(const Address& server);
Ending ending_connection_lost();
Ending ending_bad_server(std::string_view fault);
Ending ending_left();

}  // namespace tickwire
