/* Protocol 1 for the C engines. */

#ifndef HITPROOF_PROTOCOL_H
#define HITPROOF_PROTOCOL_H

#include <stdbool.h>
#include <stddef.h>

/* One API of one library. A double holds every i32 and every f32 exactly. */
typedef struct {
    const char *name;
    const char *number;
    const char *form;
    const char *suites; /* The items of a JSON list: `point`, one kind of `overlap`, or both. */
    bool (*point)(const double rect[4], const double point[2]);
    bool (*overlap)(const double a[4], const double b[4]);
} Subject;

/* Answers requests for the named subject until the input ends. Returns the exit status. */
int serve(const Subject *subjects, size_t count, const char *name);

#endif
