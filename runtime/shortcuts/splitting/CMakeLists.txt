# Only Highway's headers are used; kernels.cpp says why.
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

grundy_library(grundy_splitting grundy_value Threads::Threads)
target_include_directories(grundy_splitting SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
