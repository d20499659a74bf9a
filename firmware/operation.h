/* What a family's folder gives the server, and gets from it. */
#ifndef PQMCU_OPERATION_H
#define PQMCU_OPERATION_H

#include <stddef.h>
#include <stdint.h>

#include "compiler.h"
#include "measure.h"

#define MAX_ARGUMENTS 7
#define OPERATION_NAME_BYTES 24

/* A buffer that the host laid out, or with NULL for `bytes`, a plain number. */
typedef struct {
    uint8_t *bytes;
    size_t length;
} argument;

typedef struct {
    argument arg[MAX_ARGUMENTS];
    size_t length; /* for a function that returns a length; all ones until then */
} call;

typedef struct {
    char name[OPERATION_NAME_BYTES];
    int (*run)(call *c);
} operation;

/* Each table ends with END_OF_OPERATIONS. A family brings the first two, and may bring the third
 * for its tests. A variant whose manifest names a `firmware` folder brings the last. */
#define END_OF_OPERATIONS {"", NULL}
extern const IN_FLASH operation api_operations[];
extern const IN_FLASH operation kernel_operations[];
extern const IN_FLASH operation check_operations[];
extern const IN_FLASH operation variant_operations[];

/* Sends bytes to the host at once, so that they need no buffer. Not while the timer runs. */
enum channel { CHANNEL_DATA, CHANNEL_TRACE, CHANNEL_STACK, CHANNEL_TEXT, CHANNEL_FAILURE };
void output(enum channel channel, const void *bytes, size_t length);

#endif
