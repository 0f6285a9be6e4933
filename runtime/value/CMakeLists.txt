grundy_library(grundy_value grundy_lang Boost::headers ${GMP_LIBRARY} Threads::Threads)
