# An ordinary CUDA project, which knows nothing of Anywarp.
cmake_minimum_required(VERSION 3.18)
project(sample LANGUAGES CXX CUDA)
find_package(CUDAToolkit 13.0 REQUIRED)

add_library(kernels STATIC kernels.cu)
set_target_properties(kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_RESOLVE_DEVICE_SYMBOLS ON)
add_executable(with_language main.cpp)
set_target_properties(with_language PROPERTIES LINKER_LANGUAGE CUDA)
target_link_libraries(with_language PRIVATE kernels CUDA::cuda_driver)

find_package(CUDA 13.0 QUIET)
if(CUDA_FOUND) # CMake 4 may lack the module
    configure_file(kernels.cu copy.cu COPYONLY) # the module hides its sources from the language
    cuda_add_executable(with_module main.cpp ${CMAKE_CURRENT_BINARY_DIR}/copy.cu)
    target_link_libraries(with_module CUDA::cuda_driver)
endif()
