/* SDL 3: `SDL_Rect` and `SDL_FRect`. */

#include "protocol.h"

#include <SDL3/SDL_rect.h>

static SDL_Rect int_rect(const double r[4]) {
    return (SDL_Rect){(int)r[0], (int)r[1], (int)r[2], (int)r[3]};
}

static bool int_point(const double rect[4], const double point[2]) {
    const SDL_Rect area = int_rect(rect);
    const SDL_Point place = {(int)point[0], (int)point[1]};
    return SDL_PointInRect(&place, &area);
}

static bool int_overlap(const double a[4], const double b[4]) {
    const SDL_Rect first = int_rect(a), second = int_rect(b);
    return SDL_HasRectIntersection(&first, &second);
}

static SDL_FRect float_rect(const double r[4]) {
    return (SDL_FRect){(float)r[0], (float)r[1], (float)r[2], (float)r[3]};
}

static bool float_point(const double rect[4], const double point[2]) {
    const SDL_FRect area = float_rect(rect);
    const SDL_FPoint place = {(float)point[0], (float)point[1]};
    return SDL_PointInRectFloat(&place, &area);
}

static bool float_overlap(const double a[4], const double b[4]) {
    const SDL_FRect first = float_rect(a), second = float_rect(b);
    return SDL_HasRectIntersectionFloat(&first, &second);
}

static bool float_segment(const double rect[4], const double ends[4]) {
    const SDL_FRect area = float_rect(rect);
    float x0 = (float)ends[0], y0 = (float)ends[1], x1 = (float)ends[2], y1 = (float)ends[3];
    return SDL_GetRectAndLineIntersectionFloat(&area, &x0, &y0, &x1, &y1);
}

int main(int argc, char **argv) {
    const Subject subjects[] = {
        {"sdl-rect", "i32", "xywh", "\"point\",\"overlap\"", int_point, int_overlap},
        {"sdl-frect", "f32", "xywh", "\"point\",\"overlap\"", float_point, float_overlap},
        {"sdl-line", "f32", "xywh", "\"overlap.rect-segment\"", NULL, float_segment},
    };
    return serve(subjects, sizeof subjects / sizeof subjects[0], argv[argc - 1]);
}
