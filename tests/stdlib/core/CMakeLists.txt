grundy_test(library_test grundy_test_support)
add_test(NAME library.against_python
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_against_python.py $<TARGET_FILE:grundy>)
