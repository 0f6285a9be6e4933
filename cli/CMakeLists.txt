# Each folder holds one part of the command, as the library grundy_cli_FOLDER.
file(GLOB parts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM parts REPLACE /CMakeLists.txt "")
foreach(part ${parts})
  add_subdirectory(${part})
endforeach()
list(TRANSFORM parts PREPEND grundy_cli_)

find_package(CLI11 REQUIRED)
add_executable(grundy command_line.cpp fmt_core.cpp main.cpp run.cpp)
target_link_libraries(grundy PRIVATE ${parts} CLI11::CLI11)
set_target_properties(grundy PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD OFF)
# It runs once, and optimising CLI11 would double its time to compile.
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_OPTIONS -O1 COMPILE_DEFINITIONS GRUNDY_VERSION="${PROJECT_VERSION}")

# Loading the shared C++ library would take longer than all the rest of a short run.
if(NOT GRUNDY_SANITIZE)
  target_link_options(grundy PRIVATE -static-libstdc++ -static-libgcc -Wl,--as-needed)
endif()
