grundy_library(grundy_cli_repl grundy_cli_common grundy_cli_help)

# Linked statically where that is possible: shared libraries would slow every start, with a REPL or without.
foreach(library edit tinfo bsd md)
  find_library(REPL_${library}_LIBRARY NAMES lib${library}.a ${library} REQUIRED)
  target_link_libraries(grundy_cli_repl PRIVATE ${REPL_${library}_LIBRARY})
endforeach()
