find_package(Boost REQUIRED)
# Each shared library adds to the time that a start takes.
find_library(GMP_LIBRARY NAMES libgmp.a gmp REQUIRED)

grundy_library(grundy_value grundy_lang Boost::headers ${GMP_LIBRARY} Threads::Threads)
