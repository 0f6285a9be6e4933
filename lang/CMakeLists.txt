find_package(pegtl 3.2 REQUIRED)
# Linked statically where that is possible, since every shared library slows the start.
find_library(UTF8PROC_LIBRARY NAMES libutf8proc.a utf8proc REQUIRED)

grundy_library(grundy_lang)
file(GLOB stages CONFIGURE_DEPENDS */*.cpp)
target_sources(grundy_lang PRIVATE ${stages})
target_link_libraries(grundy_lang PRIVATE taocpp::pegtl ${UTF8PROC_LIBRARY})
