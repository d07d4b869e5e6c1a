//! What a suite can be asked about.

use crate::text::named::named_enum;

named_enum! {
    /// A kind of shape, as it is spelled in a suite's name.
    Kind {
        /// An axis-aligned rectangle, in the subject's form.
        Rect = "rect",
        /// A centre and a radius.
        Circle = "circle",
        /// Two ends.
        Segment = "segment",
        /// Two ends and a radius.
        Capsule = "capsule",
        /// A box that is turned.
        Obb = "obb",
        /// A list of vertices.
        Polygon = "polygon",
        /// A tile map.
        Tiles = "tiles",
        /// A place with no size, as the a of `distance`.
        Point = "point",
        /// A body of several convex parts.
        Compound = "compound",
        /// An open line through a list of vertices.
        Chain = "chain",
    }
}

impl Kind {
    /// The kinds that are one convex shape.
    pub(crate) const CONVEX: [Self; 6] =
        [Self::Rect, Self::Circle, Self::Segment, Self::Capsule, Self::Obb, Self::Polygon];
    /// Those, and the kinds that have several parts.
    pub(crate) const BODIES: [Self; 8] = [
        Self::Rect,
        Self::Circle,
        Self::Segment,
        Self::Capsule,
        Self::Obb,
        Self::Polygon,
        Self::Compound,
        Self::Chain,
    ];
}
