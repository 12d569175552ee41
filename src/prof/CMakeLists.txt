# The compiler's probes and the recorder share the first. The recorder is part of the driver
# library, and the reports of the command line.
add_library(aw_prof_segments STATIC segments.c)
target_link_libraries(aw_prof_segments PUBLIC aw_ptx)

file(GLOB record CONFIGURE_DEPENDS record/*.c)
add_library(aw_prof_record OBJECT ${record})
target_link_libraries(aw_prof_record PUBLIC aw_prof_segments)

file(GLOB report CONFIGURE_DEPENDS report/*.c)
add_library(aw_prof_report STATIC ${report})
target_link_libraries(aw_prof_report PUBLIC aw_inspect)
