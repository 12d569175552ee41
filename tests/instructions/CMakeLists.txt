find_package(Python3 REQUIRED COMPONENTS Interpreter)

function(add_instruction_test name module)
    add_test(NAME instructions/${name}
             COMMAND Python3::Interpreter -B -m tests.instructions.${module}
                     ${PROJECT_BINARY_DIR}/lib/libanywarp.so ${ARGN}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(instructions/${name} PROPERTIES TIMEOUT 300 ENVIRONMENT
                         "ANYWARP_DEVICE=cpu;ANYWARP_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache")
endfunction()

# One test for each group of forms that has a recording.
file(GLOB recordings CONFIGURE_DEPENDS recorded/*.txt)
foreach(recording ${recordings})
    get_filename_component(group ${recording} NAME_WE)
    add_instruction_test(${group} run ${group})
endforeach()
add_instruction_test(refusals refusals)
