find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME jit/plans COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_plans.py
                                ${PROJECT_BINARY_DIR}/bin/anywarp)

# The portable twins of the x86 fast paths.
add_test(NAME jit/sse2 COMMAND random_kernels 100 10)
set_tests_properties(jit/sse2 PROPERTIES ENVIRONMENT "ANYWARP_DEVICE=cpu;ANYWARP_ISA=sse2")
