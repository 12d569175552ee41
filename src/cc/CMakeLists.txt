file(GLOB sources CONFIGURE_DEPENDS *.c dialect/*.c)
add_library(aw_cc STATIC ${sources})
string(REGEX MATCH "^[0-9]+" llvm_major ${LLVM_VERSION})
target_compile_definitions(aw_cc PRIVATE CLANG_PATH="${LLVM_BINDIR}/clang" CLANG_MAJOR=${llvm_major})
target_link_libraries(aw_cc PUBLIC aw_base aw_image aw_ptx ${CMAKE_DL_LIBS})

file(GLOB backend_sources CONFIGURE_DEPENDS backend/*.c)
add_executable(anywarp-backend ${backend_sources})
set_target_properties(anywarp-backend PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
target_include_directories(anywarp-backend SYSTEM PRIVATE ${LLVM_INCLUDEDIR})
target_link_libraries(anywarp-backend PRIVATE aw_base ${LLVM_LIBFILES})

# Build systems expect these of a toolkit. The device runtime itself is in the headers.
file(WRITE ${PROJECT_BINARY_DIR}/lib/libcudadevrt.a "!<arch>\n")
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/nvvm/libdevice)
file(CREATE_LINK lib ${PROJECT_BINARY_DIR}/lib64 SYMBOLIC)

# Programs expect these headers of GCC's, which clang lacks.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/gcc-include)
find_program(GCC gcc)
foreach(header omp.h quadmath.h)
    execute_process(COMMAND ${GCC} -print-file-name=include/${header} OUTPUT_VARIABLE path
                    OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(IS_ABSOLUTE "${path}")
        file(CREATE_LINK ${path} ${PROJECT_BINARY_DIR}/libexec/gcc-include/${header} SYMBOLIC)
    endif()
endforeach()

# CMake leaves the folder that the compiler links from out of a program's run path. So that folder
# is not lib/, but lib/link/, which holds links to the names in it.
function(fill_link_folder)
    set(lib ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
    file(MAKE_DIRECTORY ${lib}/link)
    file(GLOB names RELATIVE ${lib} ${lib}/libcu* ${lib}/libnv*)
    foreach(name ${names} libanywarp.so libcudart_static.a libculibos.a)
        file(CREATE_LINK ../${name} ${lib}/link/${name} SYMBOLIC)
    endforeach()
endfunction()
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR} CALL fill_link_folder)
