# Compiler settings for when tickwire is a subproject of a game. tickwire uses the game's flags,
# with the exceptions below, which apply only to tickwire's own folders.

# The game's author cannot fix tickwire's warnings, so the game's -Werror must not fail on them.
add_compile_options(-w)
set_property(DIRECTORY PROPERTY SYSTEM TRUE)

# Under -ffast-math the compiler would drop the NaN checks on values from the network.
add_compile_options(-fno-fast-math)

# Two of tickwire's files may use the same private name, which the game's unity build could break.
set(CMAKE_UNITY_BUILD OFF)
