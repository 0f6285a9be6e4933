find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

grundy_library(grundy_modular Boost::headers ${GMP_LIBRARY})
# Only Highway's headers are used: see vector_dispatch.h.
target_include_directories(grundy_modular SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
