set(lib ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(anywarp-cudart SHARED ${sources})
target_link_libraries(anywarp-cudart PRIVATE anywarp_driver aw_image)
target_compile_options(anywarp-cudart PRIVATE -fno-semantic-interposition)
target_link_options(anywarp-cudart PRIVATE LINKER:-z,nodelete LINKER:-z,defs LINKER:-Bsymbolic)
file(CREATE_LINK libanywarp-cudart.so ${lib}/libcudart.so SYMBOLIC)

add_library(cudart_static STATIC link/forwarders.c)
target_compile_definitions(cudart_static PRIVATE BUILT_IN_FOLDER="${lib}")
add_dependencies(cudart_static anywarp-cudart)
# Build systems link this with the static runtime, which needs nothing from it.
add_library(culibos STATIC link/empty.c)
set_target_properties(cudart_static culibos PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${lib})

# A stand-in for one of NVIDIA's runtimes has its soname and the symbol version that programs ask
# for, and brings in ours.
function(add_stand_in release source)
    set(soname libcudart.so.${release})
    file(CONFIGURE OUTPUT ${soname}.map CONTENT "${soname} { global: cuda*; __cuda*; local: *; };\n")
    add_library(cudart${release} SHARED ${source})
    target_link_libraries(cudart${release} PRIVATE anywarp-cudart)
    target_link_options(cudart${release} PRIVATE LINKER:--no-as-needed
                        LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/${soname}.map)
    set_target_properties(cudart${release} PROPERTIES OUTPUT_NAME cudart SUFFIX .so.${release}
                          LIBRARY_OUTPUT_DIRECTORY ${lib}/compat)
endfunction()
add_stand_in(12 link/cuda12.c)
add_stand_in(13 link/empty.c)
