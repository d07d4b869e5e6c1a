//! sepax2d on circles and boxes.

use sepax2d::line::intersects_segment;
use sepax2d::prelude::*;

fn main() {
    let circle = Circle::new((0.0, 0.0), 3.0);
    println!("sepax-zero-axis: {}", sat_overlap(&circle, &circle));

    let (dx, dy) = sat_collision(&AABB::new((1.0, 0.0), 1.0, 9.0), &AABB::new((0.0, 0.0), 8.0, 9.0));
    println!("sepax-push-sign: ({dx}, {})", dy + 0.0);

    println!("sepax-segment-end: {}", intersects_segment(&circle, (4.0, 0.0), (3.0, 1.0)));
}
