file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.game)
add_test(NAME examples.classic
  COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/tests/run_scripts.py $<TARGET_FILE:grundy> ${examples})
add_test(NAME examples.judge
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_judge_samples.py $<TARGET_FILE:grundy>)
