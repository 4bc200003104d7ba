# How tickwire is compiled inside a game's build: with the game's flags, but for these. They apply
# to tickwire's own folders alone.

# Warnings here are not the game's to mend, and its -Werror must not stop on them.
add_compile_options(-w)
set_property(DIRECTORY PROPERTY SYSTEM TRUE)

# Under -ffast-math the compiler would drop the checks for NaN in what a peer sent.
add_compile_options(-fno-fast-math)

# A file's private names may repeat in another.
set(CMAKE_UNITY_BUILD OFF)
