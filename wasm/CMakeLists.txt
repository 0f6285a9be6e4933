# The interpreter as WebAssembly. scripts/build-web configures this with emcmake.
#
# It compiles the sources of the native program, but for the parts that need processes or LLVM. A file in replacements/
# stands in for the one of its name. The same objects are linked twice: for a page's worker, and for Node.js.
cmake_minimum_required(VERSION 3.25)
project(grundy_wasm LANGUAGES CXX)

cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH root)
set(GRUNDY_LIBRARIES "" CACHE PATH "The folder that wasm/build-libraries has filled")
file(STRINGS ${root}/CMakeLists.txt version REGEX "^project")
string(REGEX MATCH "[0-9]+\\.[0-9.]+" version ${version})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Pointers and `long` keep their 64 bits, and the linker lowers the result to ordinary 32-bit WebAssembly.
set(target_flags -sMEMORY64=2 -Wno-experimental -fwasm-exceptions)
# The system's header-only libraries come last, so that its C library hides nothing of Emscripten's.
add_compile_options(${target_flags} -mbulk-memory -mnontrapping-fptoint -idirafter/usr/include
  -ffile-prefix-map=${root}/=)
# Boost 1.74 still uses std::unary_function.
add_compile_definitions(NDEBUG _LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION)
include_directories(${root})
include_directories(SYSTEM ${GRUNDY_LIBRARIES}/include)

# libc++ 18 cannot hold a span of nodes inside a node, since it asks whether a span is a range before it rules spans out.
file(READ ${EMSCRIPTEN_SYSROOT}/include/c++/v1/span span)
string(REGEX REPLACE "(concept __span_compatible_range =)([^;]*)(!__is_std_span<[^&]*&&)" "\\1 \\3\\2" span "${span}")
file(GENERATE OUTPUT mended/span CONTENT "${span}")
include_directories(SYSTEM ${CMAKE_CURRENT_BINARY_DIR}/mended)

# usage: optimise(TARGET O2|Os). Every unit starts with the same headers, which are compiled once for each level.
function(optimise target level)
  target_compile_options(${target} PRIVATE -${level})
  if(NOT TARGET headers_${level})
    file(GENERATE OUTPUT empty_${level}.cpp CONTENT "")
    add_library(headers_${level} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty_${level}.cpp)
    target_compile_options(headers_${level} PRIVATE -${level})
    target_precompile_headers(headers_${level} PRIVATE missing.h <chrono> <deque> <functional> <map> <memory> <numeric>
      <set> <span> <unordered_map> <vector> <fmt/core.h>)
  endif()
  target_precompile_headers(${target} REUSE_FROM headers_${level})
endfunction()

set(folders base lang runtime stdlib cli/common cli/help cli/repl cli/serve)
list(TRANSFORM folders REPLACE ".+" "${root}/\\0/*.cpp")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folders})
list(FILTER sources EXCLUDE REGEX "/runtime/native/|/cli/repl/(history|keyboard)\\.cpp|/cli/common/allocation\\.cpp")
file(GLOB replacements CONFIGURE_DEPENDS replacements/*.cpp)
foreach(replacement ${replacements})
  cmake_path(GET replacement FILENAME name)
  list(FILTER sources EXCLUDE REGEX "/${name}$")
endforeach()

# Each library of the native build is one unit here, as it is for the linter. That is the quickest way to compile it.
foreach(source ${sources} ${replacements})
  cmake_path(GET source PARENT_PATH folder)
  while(NOT EXISTS ${folder}/CMakeLists.txt)
    cmake_path(GET folder PARENT_PATH folder)
  endwhile()
  cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${root})
  string(MAKE_C_IDENTIFIER ${folder} library)
  if(NOT TARGET ${library})
    add_library(${library} OBJECT)
    set_target_properties(${library} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    # A visitor waits for every byte, so only the code that can run long is optimised for speed.
    if(folder MATCHES "^(lang|cli|runtime/(schema|proof)|stdlib/(explore|pictures))")
      optimise(${library} Os)
    else()
      optimise(${library} O2)
    endif()
    list(APPEND libraries ${library})
  endif()
  target_sources(${library} PRIVATE ${source})
  file(STRINGS ${source} includes_itself REGEX "foreach_target\\.h")
  if(includes_itself)
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
endforeach()

target_compile_definitions(cli_serve PRIVATE GRUNDY_VERSION="${version}")

include(${root}/stdlib/games.cmake)
add_library(support OBJECT platform.cpp ${root}/cli/fmt_core.cpp ${CMAKE_CURRENT_BINARY_DIR}/games.cpp)
optimise(support O2)

function(grundy_program name)
  add_executable(${name} ${ARGN})
  optimise(${name} Os)
  target_link_libraries(${name} PRIVATE ${libraries} support ${GRUNDY_LIBRARIES}/libraries.a)
  set_target_properties(${name} PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/host.js)
  # At -O1 the link leaves out Binaryen's optimiser, and takes seconds.
  target_link_options(${name} PRIVATE ${target_flags} -O1 -Wno-version-check --no-entry
    --js-library=${CMAKE_CURRENT_SOURCE_DIR}/host.js
    -sAUTO_NATIVE_LIBRARIES=0 -sMODULARIZE -sWASM_BIGINT -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
    -sINCOMING_MODULE_JS_API=instantiateWasm,preRun,printErr -sEXPORTED_RUNTIME_METHODS=FS,ENV -sFORCE_FILESYSTEM
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=posix_memalign,--wrap=free
    LINKER:--wrap=clock,--wrap=fallocate)
endfunction()

grundy_program(page page.cpp)
target_link_options(page PRIVATE -sENVIRONMENT=worker -sSTACK_SIZE=8MB
  -sEXPORTED_FUNCTIONS=_open_session,_handle_request,_must_stop_z3)

grundy_program(command command.cpp ${root}/cli/command_line.cpp ${root}/cli/run.cpp ${root}/cli/batch/row_format.cpp)
target_compile_definitions(command PRIVATE GRUNDY_VERSION="${version}")
target_link_options(command PRIVATE -sENVIRONMENT=node -sNODERAWFS -sSTACK_SIZE=64MB -sINITIAL_MEMORY=80MB
  -sEXPORTED_FUNCTIONS=_run_command,_must_stop_z3 LINKER:--wrap=poll,--wrap=read,--wrap=isatty,--wrap=ioctl)
