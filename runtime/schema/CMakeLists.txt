grundy_library(grundy_schema grundy_vm)
file(GLOB reader_sources CONFIGURE_DEPENDS reader/*.cpp)
target_sources(grundy_schema PRIVATE ${reader_sources})
