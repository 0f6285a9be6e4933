# Static, and with the font inside the program, so that a start that draws nothing pays nothing.
find_library(PNG_LIBRARY NAMES libpng.a png REQUIRED)
find_library(ZLIB_LIBRARY NAMES libz.a z REQUIRED)
find_path(STB_INCLUDE_DIR stb/stb_truetype.h REQUIRED)
find_file(GRUNDY_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF REQUIRED)

grundy_library(grundy_pictures grundy_interpreter grundy_schema ${PNG_LIBRARY} ${ZLIB_LIBRARY})
target_include_directories(grundy_pictures SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_compile_definitions(grundy_pictures PRIVATE GRUNDY_FONT="${GRUNDY_FONT}")
