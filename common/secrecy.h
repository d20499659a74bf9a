/* Marks for the constant-time check: where bytes are secret, and where and why they turn public.
 *
 * A mark emits no instruction. It leaves a record in a section that is not loaded: its address,
 * then its kind and the operands as the assembler names them. */
#ifndef PQMCU_SECRECY_H
#define PQMCU_SECRECY_H

#include <stddef.h>

#define PQMCU_MARK(text)                                                                           \
    "9:\n.pushsection .pqmcu.marks,\"\"\n.dc.a 9b\n.asciz \"" text "\"\n.popsection"

/* `variable` is an integer variable no wider than 32 bits; `reason` is a string literal. */
#define PUBLIC_VALUE(variable, reason)                                                             \
    __asm__ volatile(PQMCU_MARK("public-value %0") : "+r"(variable))

#define PUBLIC_BYTES(bytes, length, reason)                                                        \
    __asm__ volatile(PQMCU_MARK("public-bytes %0 %1")                                              \
                     :                                                                             \
                     : "r"(bytes), "nr"((size_t)(length))                                          \
                     : "memory")

#define SECRET_BYTES(bytes, length)                                                                \
    __asm__ volatile(PQMCU_MARK("secret-bytes %0 %1")                                              \
                     :                                                                             \
                     : "r"(bytes), "nr"((size_t)(length))                                          \
                     : "memory")

#endif
