add_test(NAME shortcuts.mutants
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_mutants.py $<TARGET_FILE:grundy>)
set_tests_properties(shortcuts.mutants PROPERTIES ENVIRONMENT GRUNDY_NATIVE=0)
