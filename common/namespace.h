/* Symbol prefixes, for C and for assembly. config.h is written by the build. */
#ifndef PQMCU_NAMESPACE_H
#define PQMCU_NAMESPACE_H

#include "config.h"

#define PQMCU_JOIN_EXPANDED(a, b) a##b
#define PQMCU_JOIN(a, b) PQMCU_JOIN_EXPANDED(a, b)

/* The symbol for `name` in this scheme and variant, so that several link into one image. */
#define PQMCU_NAME(name) PQMCU_JOIN(PQMCU_PREFIX, name)

#endif
