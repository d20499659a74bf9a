/* A folder's own statement that bytes are public, which `pqmcu ct` honours. */
#ifndef PQMCU_CRYPTO_DECLASSIFY_H
#define PQMCU_CRYPTO_DECLASSIFY_H

#include "secrecy.h"

#define crypto_declassify(bytes, length) PUBLIC_BYTES(bytes, length, "the folder says so")

#endif
