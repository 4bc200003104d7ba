# cmake -D NAME=symbol -D INPUT=file -D OUTPUT=file.c -P embed.cmake
#
# Embeds a file in a program. Writes a C file that defines NAME, an array with the bytes of INPUT,
# and NAME_size. The array is one string literal, which compiles much faster than a list of numbers.
file(READ "${INPUT}" digits HEX)
string(REGEX REPLACE ".." "\\\\x\\0" bytes "${digits}")
file(WRITE "${OUTPUT}" "const char ${NAME}[] = \"${bytes}\";\n"
                       "const int ${NAME}_size = sizeof ${NAME} - 1;\n")
