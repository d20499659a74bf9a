/* For an operation that only calls one function of a scheme's API. */
#ifndef PQMCU_API_OPERATION_H
#define PQMCU_API_OPERATION_H

#include "operation.h"
#include "secrecy.h"

/* Argument i: its pointer; its pointer and its length; and marking it as secret. */
#define BYTES(i) (c->arg[i].bytes)
#define SIZED(i) BYTES(i), c->arg[i].length
#define SECRET(i) secret_argument(&c->arg[i])

static inline void secret_argument(const argument *a) {
    SECRET_BYTES(a->bytes, a->length);
}

/* `prepare` runs before the timer starts, and marks the secret inputs. */
#define DEFINE(name, prepare, expression)                                                          \
    static int run_##name(call *c) {                                                               \
        int status;                                                                                \
        prepare;                                                                                   \
        MEASURE(status = (expression));                                                            \
        return status;                                                                             \
    }

#define ENTRY(name) {#name, run_##name}

#endif
