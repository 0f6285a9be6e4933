grundy_library(grundy_splitting grundy_tables Threads::Threads)
