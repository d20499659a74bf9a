/* Operations that are safe with any arguments, so that the server alone is under test. */
#include "operation.h"

const uint32_t image_identity = 0x01020304;

static int run_count(call *c) {
    uint8_t buffers = 0;
    for (unsigned i = 0; i < MAX_ARGUMENTS; i++) {
        buffers += c->arg[i].bytes != NULL;
    }
    output(CHANNEL_DATA, &buffers, 1);
    return buffers;
}

const operation api_operations[] = {{"count", run_count}, END_OF_OPERATIONS};
const operation kernel_operations[] = {END_OF_OPERATIONS};
