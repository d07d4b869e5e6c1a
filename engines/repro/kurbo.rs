//! kurbo: a point that is level with the lowest vertex of a triangle, and 1 to the right of it.

use kurbo::{BezPath, Point, Shape};

fn main() {
    let mut triangle = BezPath::new();
    triangle.move_to((2.0, 0.0));
    triangle.line_to((0.0, 3.663_938_129_146_521_4));
    triangle.line_to((0.0, -1.0));
    triangle.close_path();
    println!("kurbo-level-with-vertex: {}", triangle.contains(Point::new(1.0, -1.0)));
}
