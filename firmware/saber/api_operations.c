/* Saber has the NIST functions and no others. */
#include "kem_operations.h"
#include "params.h"

static void secret_key(const uint8_t *sk) {
    SECRET_BYTES(sk, SK_PK);
    SECRET_BYTES(sk + SK_REJECTION, SEED_BYTES);
}

const IN_FLASH operation api_operations[] = {KEM_ENTRIES, END_OF_OPERATIONS};
