# One test for each folder and mode.
set(beyond_plain_search huge patterns)

file(GLOB topics CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM topics CMakeLists.txt)
foreach(topic ${topics})
  set(modes default eager)
  if(NOT topic IN_LIST beyond_plain_search)
    list(APPEND modes plain)
  endif()
  foreach(mode ${modes})
    add_test(NAME scripts.${topic}.${mode} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      COMMAND Python3::Interpreter tests/run_scripts.py $<TARGET_FILE:grundy> tests/scripts/${topic} --mode ${mode})
  endforeach()
endforeach()
