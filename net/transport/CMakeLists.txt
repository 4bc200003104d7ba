target_sources(tickwire_net PRIVATE platform.hpp)
