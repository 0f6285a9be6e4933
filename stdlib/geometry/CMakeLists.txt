grundy_library(grundy_geometry Boost::headers ${GMP_LIBRARY})
