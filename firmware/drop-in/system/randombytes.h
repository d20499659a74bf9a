/* pqm4's randombytes, which never fails. Some folders rely on its other name: they declare the
 * plain one with other types before they include this. */
#ifndef PQMCU_PQM4_RANDOMBYTES_H
#define PQMCU_PQM4_RANDOMBYTES_H

#include <stddef.h>
#include <stdint.h>

#define randombytes PQCLEAN_randombytes
int randombytes(uint8_t *out, size_t length);

#endif
