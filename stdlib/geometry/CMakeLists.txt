grundy_library(grundy_geometry grundy_base Boost::headers ${GMP_LIBRARY})
