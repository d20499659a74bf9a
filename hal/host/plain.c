/* Stands in for the one function that hal_host.c takes from the sanitizers' library. */
#include <sanitizer/common_interface_defs.h>

void __sanitizer_print_stack_trace(void) {}
