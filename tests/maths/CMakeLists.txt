# Each program checks itself. The rest of the arguments go to the compiler.
function(add_maths_test name source)
    add_test(NAME maths/${name}
             COMMAND sh -c "\"$0\" cc -o ${name} \"$@\" && ./${name}" ${PROJECT_BINARY_DIR}/bin/anywarp
                     ${CMAKE_CURRENT_SOURCE_DIR}/${source}.cu ${ARGN})
    set_tests_properties(maths/${name} PROPERTIES TIMEOUT 300 ENVIRONMENT
                         "ANYWARP_DEVICE=cpu;ANYWARP_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache")
endfunction()

add_maths_test(accuracy accuracy)
add_maths_test(overloads overloads -std=c++17)
add_maths_test(fast_math overloads -std=c++17 --use_fast_math -arch=sm_35)
add_maths_test(poisson poisson -lcurand)
add_maths_test(sobol sobol -lcurand)
