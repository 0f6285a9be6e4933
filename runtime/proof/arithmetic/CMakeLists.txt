find_path(Z3_INCLUDE_DIR z3.h REQUIRED)

grundy_library(grundy_proof_arithmetic grundy_schema Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(grundy_proof_arithmetic SYSTEM PRIVATE ${Z3_INCLUDE_DIR})
