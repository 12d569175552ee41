// Fetches from texture references are declared with those from texture objects.
#include "texture_indirect_functions.h"
