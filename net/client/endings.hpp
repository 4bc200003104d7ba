// The messages that tell the user why a session ended.
#pragma once

#include <string_view>

#include "session.capnp.h"
#include "tickwire/client_types.hpp"

namespace tickwire {

Ending ending_from_goodbye(wire::Goodbye::Reason reason, std::string_view text);
Ending ending_no_answer(const Address& server);
Ending ending_encryption_blocked(const Address& server);
Ending ending_not_encrypted();
Ending ending_unencrypted_password();
Ending ending_wrong_server_key(std::string_view expected, std::string_view actual);
Ending ending_server_replaced();
Ending ending_connection_lost();
Ending ending_bad_server(std::string_view fault);
Ending ending_left();

}  // namespace tickwire
