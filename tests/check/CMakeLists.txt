find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME check/findings COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_check.py)
set_tests_properties(check/findings PROPERTIES ENVIRONMENT "ANYWARP_ROOT=${PROJECT_BINARY_DIR}"
                                               TIMEOUT 600)
