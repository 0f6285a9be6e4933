grundy_library(grundy_native grundy_vm grundy_tables Threads::Threads ${CMAKE_DL_LIBS})

# Only the headers of LLVM's C interface are used here. The library is opened while running, and only if needed.
option(GRUNDY_NATIVE "Compile hot code with LLVM 14, if its headers are found" ON)
find_path(LLVM_C_HEADERS llvm-c/LLJIT.h PATHS /usr/lib/llvm-14/include NO_DEFAULT_PATH)
if(GRUNDY_NATIVE AND LLVM_C_HEADERS)
  target_include_directories(grundy_native SYSTEM PRIVATE ${LLVM_C_HEADERS})
  target_compile_definitions(grundy_native PRIVATE GRUNDY_WITH_LLVM)
else()
  message(STATUS "Without LLVM 14: all code will run on the VM")
endif()
