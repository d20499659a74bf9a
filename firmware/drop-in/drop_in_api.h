/* The folder's api.h. PQClean puts a prefix before every name, and pqm4 none. */
#ifndef PQMCU_DROP_IN_API_H
#define PQMCU_DROP_IN_API_H

#include <stddef.h>
#include <stdint.h>

#include "namespace.h"

#include <api.h>

#define THEIR(name) PQMCU_JOIN(MUPQ_NAMESPACE, name)

#endif
