grundy_library(grundy_native grundy_vm grundy_tables Threads::Threads ${CMAKE_DL_LIBS})

# Only the headers of LLVM's C interface are used here. The library is opened while running, and only if needed.
option(GRUNDY_NATIVE "Compile hot code with LLVM, if its headers are found" ON)
file(GLOB llvm_folders /usr/lib/llvm-1[4-9]/include /usr/lib/llvm-2[0-9]/include)
find_path(LLVM_C_HEADERS llvm-c/Transforms/PassBuilder.h PATHS ${llvm_folders})
if(GRUNDY_NATIVE AND LLVM_C_HEADERS)
  target_include_directories(grundy_native SYSTEM PRIVATE ${LLVM_C_HEADERS})
  target_compile_definitions(grundy_native PRIVATE GRUNDY_WITH_LLVM)
else()
  message(STATUS "Without LLVM's headers: all code will run on the VM")
endif()
