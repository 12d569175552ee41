# Finds the newest LLVM of release 19 or later. -DLLVM_CONFIG=PATH names another.
find_program(LLVM_CONFIG REQUIRED NAMES llvm-config-23 llvm-config-22 llvm-config-21 llvm-config-20
             llvm-config-19 llvm-config)
foreach(item version bindir includedir libfiles)
    string(TOUPPER ${item} name)
    execute_process(COMMAND ${LLVM_CONFIG} --link-shared --${item} OUTPUT_VARIABLE LLVM_${name}
                    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
if(LLVM_VERSION VERSION_LESS 19)
    message(FATAL_ERROR "LLVM 19 or newer is needed, but ${LLVM_CONFIG} is ${LLVM_VERSION}. "
                        "`make demo` and `make test` install it.")
endif()
