find_package(Boost REQUIRED)

grundy_library(grundy_geometry Boost::headers gmp)
