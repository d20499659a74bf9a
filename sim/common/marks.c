#include "marks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fail.h"

static const char *const KINDS[] = {"secret-bytes", "public-bytes", "public-value"};
enum { KIND_COUNT = sizeof KINDS / sizeof *KINDS, ADDRESS_BYTES = 4 };

/* `count` when it is not there. */
static unsigned index_of(const char *word, const char *const *words, unsigned count) {
    unsigned i = 0;
    while (i < count && !(words[i] && !strcmp(words[i], word))) {
        i++;
    }
    return i;
}

static unsigned register_named(const char *name, const char *const *aliases, unsigned registers) {
    unsigned number;
    return sscanf(name, "r%2u", &number) == 1 ? number : index_of(name, aliases, registers);
}

static bool parse(mark *m, const char *text, const char *const *aliases, unsigned registers) {
    char kind[16], subject[16], extent[16];
    if (sscanf(text, "%15s %15s %15s", kind, subject, extent) != 3) {
        return false;
    }
    m->kind = index_of(kind, KINDS, KIND_COUNT);
    m->subject = register_named(subject, aliases, registers);
    m->extent = m->kind == MARK_PUBLIC_VALUE ? (unsigned)atoi(extent + (*extent == '#'))
                                             : register_named(extent, aliases, registers);
    return (unsigned)m->kind < KIND_COUNT && m->subject < registers && m->extent < registers;
}

static void insert(marks *list, mark m) {
    size_t place = list->count++;
    for (; place && list->all[place - 1].address > m.address; place--) {
        list->all[place] = list->all[place - 1];
    }
    list->all[place] = m;
}

marks marks_read(const image *elf, const char *const *aliases, unsigned registers) {
    segment section = image_section(elf, ".debug_secrecy");
    marks list = {allocate(section.size / ADDRESS_BYTES, sizeof(mark)), 0};
    for (size_t offset = 0; offset + ADDRESS_BYTES < section.size;) {
        const char *text = (const char *)section.bytes + offset + ADDRESS_BYTES;
        mark m;
        memcpy(&m.address, section.bytes + offset, ADDRESS_BYTES);
        if (!parse(&m, text, aliases, registers)) {
            fail(EXIT_USAGE, "%s: cannot read the secrecy mark '%.40s' in %s", elf->path, text,
                 image_function_at(elf, m.address)->name);
        }
        if (m.address) { /* the linker gives 0 to marks in code that it dropped */
            insert(&list, m);
        }
        offset += ADDRESS_BYTES + strlen(text) + 1;
    }
    return list;
}

const mark *marks_from(const marks *list, uint32_t address) {
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (list->all[middle].address < address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return list->all + low;
}
