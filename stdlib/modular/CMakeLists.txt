grundy_library(grundy_modular grundy_tables Boost::headers ${GMP_LIBRARY})
