find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# Every folder below with a CMakeLists.txt of its own is a group of tests.
file(GLOB_RECURSE groups CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CMakeLists.txt)
list(REMOVE_ITEM groups CMakeLists.txt)
foreach(group ${groups})
  cmake_path(GET group PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
