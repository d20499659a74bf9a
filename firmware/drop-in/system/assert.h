/* A failed assertion ends the call, and the host is told its file and line. As the standard asks,
 * each inclusion looks at NDEBUG anew. */
#include "../drop_in_console.h"

#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...)                                                                                \
    ((__VA_ARGS__)                                                                                 \
         ? (void)0                                                                                 \
         : drop_in_fail(__FILE__ ":" DROP_IN_TEXT(__LINE__) ": assertion failed: " #__VA_ARGS__))
#endif

#undef static_assert
#define static_assert _Static_assert
