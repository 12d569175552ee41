find_package(Python3 REQUIRED COMPONENTS Interpreter)
foreach(name plans huge_kernel)
    add_test(NAME jit/${name} COMMAND Python3::Interpreter
             ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py ${PROJECT_BINARY_DIR}/bin/anywarp)
endforeach()

# The portable twins of the x86 fast paths.
add_test(NAME jit/sse2 COMMAND random_kernels 100 10)
set_tests_properties(jit/sse2 PROPERTIES ENVIRONMENT "ANYWARP_DEVICE=cpu;ANYWARP_ISA=sse2")
