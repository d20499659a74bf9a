/* The records that common/secrecy.h leaves in an image. */
#ifndef SIM_MARKS_H
#define SIM_MARKS_H

#include "image.h"

typedef struct {
    uint32_t address;
    enum { MARK_SECRET_BYTES, MARK_PUBLIC_BYTES, MARK_PUBLIC_VALUE } kind;
    unsigned subject; /* the first register of the pointer, or of the value */
    unsigned extent;  /* the first register of the length, or the value's size in bytes */
} mark;

typedef struct {
    mark *all; /* by address, and in source order at one address */
    size_t count;
} marks;

/* `aliases` holds a name besides "r<n>" for each register n that has one. */
marks marks_read(const image *elf, const char *const *aliases, unsigned registers);

/* The first mark at or after `address`, or the end of them all. */
const mark *marks_from(const marks *list, uint32_t address);

#endif
