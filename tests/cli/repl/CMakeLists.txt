foreach(way piped terminal)
  add_test(NAME repl.${way} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${way}.py $<TARGET_FILE:grundy>)
endforeach()
