/* Files with one JSON object a line. */
#ifndef SIM_JSON_H
#define SIM_JSON_H

#include <stdio.h>

FILE *json_append_to(const char *path);
void json_string(FILE *file, const char *text);

/* Ends the line and writes it out, so that it is there before the firmware's next answer. */
void json_end_line(FILE *file);

#endif
