#define _POSIX_C_SOURCE 200809L /* getline */

#include "protocol.h"

#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void read_numbers(const cJSON *test_case, const char *key, double *numbers, int count) {
    const cJSON *array = cJSON_GetObjectItem(test_case, key);
    for (int i = 0; i < count; i++) {
        numbers[i] = cJSON_GetNumberValue(cJSON_GetArrayItem(array, i));
    }
}

static bool answer(const Subject *subject, const char *op, const cJSON *test_case) {
    double first[4], second[4];
    if (strcmp(op, "point") == 0) {
        read_numbers(test_case, "rect", first, 4);
        read_numbers(test_case, "point", second, 2);
        return subject->point(first, second);
    }
    read_numbers(test_case, "a", first, 4);
    read_numbers(test_case, "b", second, 4);
    return subject->overlap(first, second);
}

static void reply(const Subject *subject, const cJSON *request, const char *op) {
    printf("{\"seq\":%.0f,", cJSON_GetNumberValue(cJSON_GetObjectItem(request, "seq")));
    if (strcmp(op, "hello") == 0) {
        printf("\"protocol\":1,\"name\":\"%s\",\"number\":\"%s\",\"form\":\"%s\",", subject->name,
               subject->number, subject->form);
        printf("\"suites\":[%s]}\n", subject->suites);
    } else {
        const cJSON *cases = cJSON_GetObjectItem(request, "cases");
        printf("\"answers\":[");
        for (const cJSON *each = cases ? cases->child : NULL; each; each = each->next) {
            printf("%s%s", answer(subject, op, each) ? "true" : "false", each->next ? "," : "");
        }
        puts("]}");
    }
    fflush(stdout);
}

static int answer_requests(const Subject *subject) {
    char *line = NULL;
    size_t capacity = 0;
    int status = 0;
    while (status == 0 && getline(&line, &capacity, stdin) > 0) {
        cJSON *request = cJSON_Parse(line);
        const char *op = cJSON_GetStringValue(cJSON_GetObjectItem(request, "op"));
        if (op) {
            reply(subject, request, op);
        } else {
            fprintf(stderr, "not a request: %s", line);
            status = 2;
        }
        cJSON_Delete(request);
    }
    free(line);
    return status;
}

int serve(const Subject *subjects, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(subjects[i].name, name) == 0) {
            return answer_requests(&subjects[i]);
        }
    }
    fputs("name one of these subjects:\n", stderr);
    for (size_t i = 0; i < count; i++) {
        fprintf(stderr, "  %s\n", subjects[i].name);
    }
    return 2;
}
