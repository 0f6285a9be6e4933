cmake_minimum_required(VERSION 3.25)
project(grundy VERSION 0.2.0 DESCRIPTION "A language for combinatorial games" LANGUAGES CXX)

option(GRUNDY_TESTS "Build the tests" ON)
option(CMAKE_UNITY_BUILD "Compile several files of a folder at once, which halves a clean build" ON)
option(GRUNDY_WERROR "Treat compiler warnings as errors" OFF)
option(GRUNDY_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(GRUNDY_FUZZ "Build the fuzzers, which need Clang" OFF)

include(cmake/compiler.cmake)
include(cmake/targets.cmake)
include(GNUInstallDirs)

find_package(fmt REQUIRED)
if(fmt_VERSION VERSION_GREATER_EQUAL 11)
  # These releases have moved fmt::join and fmt::format out of the lighter headers that the sources include.
  target_compile_options(fmt::fmt INTERFACE "SHELL:-include fmt/ranges.h")
endif()
find_package(Threads REQUIRED)
# Each shared library adds to the time that a start takes.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost CONFIG REQUIRED COMPONENTS context)
find_library(GMP_LIBRARY NAMES libgmp.a gmp REQUIRED)

# scripts/layers checks what each folder may use.
file(GLOB runtime_folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} runtime/*/CMakeLists.txt)
list(TRANSFORM runtime_folders REPLACE /CMakeLists.txt "")
foreach(folder base lang ${runtime_folders} stdlib cli)
  add_subdirectory(${folder})
endforeach()

add_subdirectory(packaging)

if(GRUNDY_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench/linear_algebra)
endif()
