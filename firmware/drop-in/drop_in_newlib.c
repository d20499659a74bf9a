/* What newlib asks of a system before malloc, abort, exit or the formatting of numbers can link.
 * An image that uses none of them has no heap. */
#include <stddef.h>
#include <string.h>

#include "compiler.h"
#include "drop_in_console.h"

#ifdef _NEWLIB_VERSION
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

#ifndef DROP_IN_HEAP_BYTES
#define DROP_IN_HEAP_BYTES 8192
#endif

/* Whole pages, since malloc asks for the rest of any page that it has begun. */
#define PAGE_BYTES 4096
#define HOOK REPLACEABLE __attribute__((used))

HOOK void *_sbrk(ptrdiff_t more) {
    static _Alignas(8) char heap[DROP_IN_HEAP_BYTES + PAGE_BYTES];
    static ptrdiff_t used;
    if (more > (ptrdiff_t)sizeof heap - used) {
        drop_in_fail("the heap's limit of " DROP_IN_TEXT(
            DROP_IN_HEAP_BYTES) " bytes is reached. "
                                "EXTRA_CFLAGS=-DDROP_IN_HEAP_BYTES=N raises it");
    }
    used += more;
    return heap + used - more;
}

HOOK void abort(void) {
    drop_in_fail("it called abort");
}

HOOK void exit(int status) {
    (void)status;
    drop_in_fail("it called exit");
}

/* In an image with guards, the compiler calls this before any function that does not return. */
HOOK void __asan_handle_no_return(void) {}

/* For the library's own assertions. */
HOOK void __assert_func(const char *file, int line, const char *function, const char *condition) {
    (void)file, (void)line, (void)function;
    drop_in_fail(condition);
}
#endif
