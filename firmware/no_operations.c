/* The tables that an image may do without. They are apart from the server, or the compiler could
 * take these lengths for the real ones. */
#include "operation.h"

__attribute__((weak)) const IN_FLASH operation check_operations[] = {END_OF_OPERATIONS};
__attribute__((weak)) const IN_FLASH operation variant_operations[] = {END_OF_OPERATIONS};
