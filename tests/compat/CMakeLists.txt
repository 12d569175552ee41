find_package(Python3 REQUIRED COMPONENTS Interpreter)

foreach(group Imitations RealToolkit)
    add_test(NAME compat/${group} COMMAND Python3::Interpreter
             ${CMAKE_CURRENT_SOURCE_DIR}/test_existing_binaries.py -v ${group})
    set_tests_properties(compat/${group} PROPERTIES TIMEOUT 300 SKIP_REGULAR_EXPRESSION "skipped"
                         ENVIRONMENT "TOOLKIT_ROOT=${PROJECT_BINARY_DIR};CC=${CMAKE_C_COMPILER}")
endforeach()
