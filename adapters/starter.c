/* A hitproof adapter. It needs cJSON (Debian's libcjson-dev, Homebrew's cjson).
 * Put your code in the marked part, save this as adapter.c, and run:
 *
 *     cc -O2 -o adapter adapter.c -lcjson && hitproof check -- ./adapter
 *
 * To test more, write the function for a suite and name it in SUITES, as in `.sweep = sweep`.
 * `struct Suites` has the signatures. If your code crashes, hitproof reports the case that did it.
 */

#include <cjson/cJSON.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Any suite, such as "ray.circle" or "tiles", by its cases and answers as the protocol spells them. */
struct Other {
    const char *suite;
    cJSON *(*answer)(const cJSON *test_case);
};

/* Inputs arrive as doubles, which hold every f32 and i32 exactly. A rect is four, a vector two. */
struct Suites {
    bool (*point)(const double *rect, const double *point);
    bool (*overlap)(const double *a, const double *b);
    /* Returns whether a hits b. If so, sets *t (0 to 1) and, if you like, the normal of b's face. */
    bool (*sweep)(const double *a, const double *da, const double *b, double *t, double *normal);
    /* Returns whether they overlap. If so, sets the shortest move that takes a out of b. */
    bool (*push)(const double *a, const double *b, double *move);
    struct Other others[128];
};

/* YOUR PART BEGINS */
/* What hitproof checks. Replace each body with a call to your own code. */

#define NAME "my-game"
#define NUMBER "f32" /* or "f64", "i32" */
#define FORM "xywh"  /* or "corners" (x0, y0, x1, y1), "center" (x, y, half width, half height) */

//: if overlap
static bool overlap(const double *a, const double *b) {
    const float ax = (float)a[0], ay = (float)a[1], aw = (float)a[2], ah = (float)a[3];
    const float bx = (float)b[0], by = (float)b[1], bw = (float)b[2], bh = (float)b[3];
    return ax < bx + bw && bx < ax + aw && ay < by + bh && by < ay + ah;
}

//: stubs
static const struct Suites SUITES = {
    .overlap = overlap, //: overlap
    .others = {
        //: entries
        {NULL, NULL},
    },
};
/* YOUR PART ENDS */

static void read_numbers(const cJSON *test_case, const char *key, double numbers[4]) {
    const cJSON *array = cJSON_GetObjectItem(test_case, key);
    const cJSON *number = array ? array->child : NULL;
    for (int i = 0; i < 4 && number; i++, number = number->next) {
        numbers[i] = number->valuedouble;
    }
}

/* cJSON's own printer may drop a double's last bit; 17 digits do not. */
static cJSON *exact_number(double value) {
    char text[32];
    snprintf(text, sizeof text, "%.17g", value);
    return cJSON_CreateRaw(text);
}

static cJSON *exact_vector(const double vector[2]) {
    cJSON *array = cJSON_CreateArray();
    cJSON_AddItemToArray(array, exact_number(vector[0]));
    cJSON_AddItemToArray(array, exact_number(vector[1]));
    return array;
}

static cJSON *answer_sweep(const double *a, const double *da, const double *b) {
    double t = 0, normal[2] = {0, 0};
    if (!SUITES.sweep(a, da, b, &t, normal)) {
        return cJSON_CreateNull();
    }
    cJSON *hit = cJSON_CreateObject();
    cJSON_AddItemToObject(hit, "t", exact_number(t));
    if (normal[0] != 0 || normal[1] != 0) {
        cJSON_AddItemToObject(hit, "normal", exact_vector(normal));
    }
    return hit;
}

static cJSON *answer_case(const char *suite, const cJSON *test_case) {
    for (const struct Other *other = SUITES.others; other->suite; other++) {
        if (strcmp(suite, other->suite) == 0) return other->answer(test_case);
    }
    double a[4] = {0}, b[4] = {0}, vector[4] = {0};
    if (strcmp(suite, "point") == 0) {
        read_numbers(test_case, "rect", a);
        read_numbers(test_case, "point", vector);
        return cJSON_CreateBool(SUITES.point(a, vector));
    }
    read_numbers(test_case, "a", a);
    read_numbers(test_case, "b", b);
    if (strcmp(suite, "sweep") == 0) {
        read_numbers(test_case, "da", vector);
        return answer_sweep(a, vector, b);
    }
    if (strcmp(suite, "push") == 0) {
        return SUITES.push(a, b, vector) ? exact_vector(vector) : cJSON_CreateNull();
    }
    return cJSON_CreateBool(SUITES.overlap(a, b));
}

static void introduce(cJSON *reply) {
    cJSON_AddNumberToObject(reply, "protocol", 1);
    cJSON_AddStringToObject(reply, "name", NAME);
    cJSON_AddStringToObject(reply, "number", NUMBER);
    cJSON_AddStringToObject(reply, "form", FORM);
    cJSON *offered = cJSON_AddArrayToObject(reply, "suites");
    if (SUITES.point) cJSON_AddItemToArray(offered, cJSON_CreateString("point"));
    if (SUITES.overlap) cJSON_AddItemToArray(offered, cJSON_CreateString("overlap"));
    if (SUITES.sweep) cJSON_AddItemToArray(offered, cJSON_CreateString("sweep"));
    if (SUITES.push) cJSON_AddItemToArray(offered, cJSON_CreateString("push"));
    for (const struct Other *other = SUITES.others; other->suite; other++) {
        cJSON_AddItemToArray(offered, cJSON_CreateString(other->suite));
    }
}

static void reply_to(const cJSON *request, const char *op) {
    cJSON *reply = cJSON_CreateObject();
    cJSON_AddNumberToObject(reply, "seq", cJSON_GetNumberValue(cJSON_GetObjectItem(request, "seq")));
    if (strcmp(op, "hello") == 0) {
        introduce(reply);
    } else {
        cJSON *answers = cJSON_AddArrayToObject(reply, "answers");
        const cJSON *cases = cJSON_GetObjectItem(request, "cases");
        for (const cJSON *each = cases ? cases->child : NULL; each; each = each->next) {
            cJSON_AddItemToArray(answers, answer_case(op, each));
        }
    }
    char *text = cJSON_PrintUnformatted(reply);
    puts(text);
    fflush(stdout); /* Without it, both sides wait. */
    cJSON_free(text);
    cJSON_Delete(reply);
}

/* Returns a line for the caller to free, or NULL at the end of the input. */
static char *read_line(void) {
    char *line = NULL;
    for (size_t length = 0, capacity = 65536;; capacity *= 2) {
        char *grown = realloc(line, capacity);
        if (!grown) abort();
        line = grown;
        if (!fgets(line + length, (int)(capacity - length), stdin)) {
            free(line);
            return NULL;
        }
        length += strlen(line + length);
        if (length < capacity - 1 || line[length - 1] == '\n') return line;
    }
}

int main(void) {
    for (char *line = read_line(); line; line = read_line()) {
        cJSON *request = cJSON_Parse(line);
        free(line);
        const char *op = cJSON_GetStringValue(cJSON_GetObjectItem(request, "op"));
        if (!op) {
            fputs("expected a request from hitproof on standard input\n", stderr);
            cJSON_Delete(request);
            return 2;
        }
        reply_to(request, op);
        cJSON_Delete(request);
    }
    return 0;
}
