find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME prof/command COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_prof.py)
set_tests_properties(prof/command PROPERTIES TIMEOUT 300
                     ENVIRONMENT "ANYWARP_ROOT=${PROJECT_BINARY_DIR};ANYWARP_DEVICE=cpu")

add_executable(access_cost_test access_cost_test.c
               ${PROJECT_SOURCE_DIR}/src/prof/record/access_cost.c)
target_link_libraries(access_cost_test PRIVATE cmocka)
set_target_properties(access_cost_test PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME prof/access_cost COMMAND access_cost_test)
