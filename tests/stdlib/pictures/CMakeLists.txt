add_test(NAME pictures COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_pictures.py $<TARGET_FILE:grundy>)
add_test(NAME play COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_play.py $<TARGET_FILE:grundy>)
