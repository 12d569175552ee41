include(${PROJECT_SOURCE_DIR}/cmake/maths_library.cmake)
add_maths_library(nvrtc LINK_NAMES libnvrtc.so STAND_INS libnvrtc.so.12 libnvrtc.so.13)
target_link_libraries(anywarp-nvrtc PRIVATE aw_cc)
add_dependencies(anywarp-nvrtc anywarp-cli)
