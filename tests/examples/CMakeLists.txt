# The short examples check their own results.
set(anywarp ${PROJECT_BINARY_DIR}/bin/anywarp)
set(examples ${PROJECT_SOURCE_DIR}/examples)
foreach(name count_primes old_texture vector_add)
    add_test(NAME examples/${name} COMMAND ${anywarp} run ${examples}/${name}.cu)
    list(APPEND tests examples/${name})
endforeach()

add_test(NAME examples/render
         COMMAND sh -c [["$0" cc "$1" -lpng -o render && ./render render.png 64]]
                 ${anywarp} ${examples}/render.cu)
set_tests_properties(examples/render PROPERTIES PASS_REGULAR_EXPRESSION "64 x 48 pixels in")
set_tests_properties(${tests} examples/render PROPERTIES TIMEOUT 120
                     ENVIRONMENT ANYWARP_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache)
