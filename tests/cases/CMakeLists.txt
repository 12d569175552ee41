# Whole programs: FOLDER/X.cu is the test cases/FOLDER/X.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cu)
foreach(case ${cases})
    string(REGEX REPLACE "\\.cu$" "" name cases/${case})
    add_test(NAME ${name}
             COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run_case.py
                     ${PROJECT_BINARY_DIR}/bin/anywarp ${CMAKE_CURRENT_SOURCE_DIR}/${case})
    # The compiler names this script when a program needs CCCL and it is missing.
    set_tests_properties(${name} PROPERTIES TIMEOUT 300 SKIP_REGULAR_EXPRESSION "install-cccl")
endforeach()
