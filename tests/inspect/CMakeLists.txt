find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME inspect/commands
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_commands.py)
set_tests_properties(inspect/commands PROPERTIES
                     ENVIRONMENT "ANYWARP_ROOT=${PROJECT_BINARY_DIR};ANYWARP_DEVICE=cpu")

add_executable(machine_test machine_test.c)
target_link_libraries(machine_test PRIVATE aw_inspect cmocka)
set_target_properties(machine_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME inspect/machine COMMAND machine_test)
