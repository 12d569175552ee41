find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_executable(runtime_test runtime_test.c)
target_link_libraries(runtime_test PRIVATE anywarp-cudart aw_image cmocka)
add_test(NAME runtime/units COMMAND runtime_test)
set_tests_properties(runtime/units PROPERTIES TIMEOUT 120 ENVIRONMENT
    "ANYWARP_DEVICE=cpu;ANYWARP_DEVICES=2;ANYWARP_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache")

add_test(NAME runtime/toolkit_abi COMMAND Python3::Interpreter
         ${CMAKE_CURRENT_SOURCE_DIR}/toolkit_abi.py ${PROJECT_BINARY_DIR} ${LLVM_BINDIR})
set_tests_properties(runtime/toolkit_abi PROPERTIES SKIP_RETURN_CODE 77)

add_test(NAME runtime/coverage_page COMMAND Python3::Interpreter
         ${PROJECT_SOURCE_DIR}/scripts/runtime_coverage.py --check)

add_library(runtime_old_source OBJECT old_source.c)
set_target_properties(runtime_old_source PROPERTIES C_STANDARD 90)
add_test(NAME runtime/headers_in_cxx98
         COMMAND ${CMAKE_C_COMPILER} -x c++ -std=c++98 -fsyntax-only -Wall -Wextra -Werror
                 -I${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR}/old_source.c)
