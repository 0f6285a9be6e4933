add_test(NAME packaging
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_packaging.py ${PROJECT_BINARY_DIR})
add_test(NAME textmate COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_textmate.py)
