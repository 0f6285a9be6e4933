grundy_library(grundy_tables grundy_vm)

# Only Highway's headers are used: see vector_dispatch.h.
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
target_include_directories(grundy_tables SYSTEM PUBLIC ${HIGHWAY_INCLUDE_DIR})
