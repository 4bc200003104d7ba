tickwire_add_schema(tickwire_session_schema session.capnp)
if(TICKWIRE_PROGRAMS)
  tickwire_add_schema(tickwire_cubes_schema cubes.capnp)
endif()
