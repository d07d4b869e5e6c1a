/* What hitproof checks. Replace each body with a call to your own code. hitproof_adapter.c includes this file. */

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
