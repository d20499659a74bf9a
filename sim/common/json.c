#include "json.h"

#include <errno.h>
#include <string.h>

#include "fail.h"

FILE *json_append_to(const char *path) {
    FILE *file = fopen(path, "a");
    if (!file) {
        fail(EXIT_USAGE, "%s: %s", path, strerror(errno));
    }
    return file;
}

void json_string(FILE *file, const char *text) {
    fputc('"', file);
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\') {
            fprintf(file, "\\u%04x", *text);
        } else {
            fputc(*text, file);
        }
    }
    fputc('"', file);
}

void json_end_line(FILE *file) {
    if (fputc('\n', file) == EOF || fflush(file)) {
        fail(EXIT_STOPPED, "cannot write the simulator's report: %s", strerror(errno));
    }
}
