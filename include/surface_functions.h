// Accesses to surface references are declared with those to surface objects.
#include "surface_indirect_functions.h"
