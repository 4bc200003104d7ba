// The words in which a client tells its user why the session ended.
#pragma once

#include <string_view>

#include "session.capnp.h"
#include "tickwire/client_types.hpp"

namespace tickwire {

Ending told_goodbye(wire::Goodbye::Reason reason, std::string_view text);
Ending never_answered(const Address& server);
Ending fell_silent();
Ending sent_nonsense(std::string_view fault);
Ending left_by_choice();

}  // namespace tickwire
