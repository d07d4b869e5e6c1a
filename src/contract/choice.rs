//! The words that a contract's keys take.

use crate::text::named::named_enum;

named_enum! {
    /// Whether boxes that touch without penetrating count as colliding.
    Touch {
        /// They collide.
        Hit = "hit",
        /// They do not.
        Miss = "miss",
        /// Either answer passes. This is an allowance.
        Either = "either",
        /// For `touching` of rectangles: a shared edge collides, and a shared corner alone does not.
        Edge = "edge",
        /// For `inside`: the answer is the time of leaving, or a miss if the move ends inside. This is an allowance.
        Exit = "exit",
    }
}

impl Touch {
    /// Whether this answer can pass. Under `edge` and `exit` that depends on the case, so both can.
    pub(crate) fn allows(self, hit: bool) -> bool {
        self != if hit { Self::Miss } else { Self::Hit }
    }

    /// The value for two rectangles that touch, at a corner alone or along an edge. It is never `edge`.
    pub(crate) fn at(self, corner_alone: bool) -> Self {
        match (self, corner_alone) {
            (Self::Edge, true) => Self::Miss,
            (Self::Edge, false) => Self::Hit,
            _ => self,
        }
    }
}

named_enum! {
    /// Which edges of a rectangle hold the points on them.
    Edges {
        /// All four.
        Closed = "closed",
        /// None.
        Open = "open",
        /// The two low edges.
        Min = "min",
        /// The two high edges.
        Max = "max",
        /// Either answer passes on an edge. This is an allowance.
        Either = "either",
        /// The low edge on x, and the high edge on y.
        XMinYMax = "x-min-y-max",
        /// The high edge on x, and the low edge on y.
        XMaxYMin = "x-max-y-min",
    }
}

named_enum! {
    /// What a rectangle with no width or no height does.
    ZeroSize {
        /// It overlaps nothing.
        Never = "never",
        /// It is a point or a line, as the plain formula has it.
        AsPoint = "as-point",
    }
}

named_enum! {
    /// What a rectangle with a negative width or height does.
    NegativeSize {
        /// Its edges are sorted first.
        Sorted = "sorted",
        /// It overlaps nothing.
        Never = "never",
    }
}

named_enum! {
    /// What a box does when it meets a wall.
    Response {
        /// It stops.
        Stop = "stop",
        /// It makes the rest of its move along the wall.
        Slide = "slide",
        /// It moves as far as it can on x, then on y.
        XThenY = "x-then-y",
        /// It moves as far as it can on y, then on x.
        YThenX = "y-then-x",
        /// In a tile map: any other way, such as substeps. Only what all movers must do is checked.
        Other = "other",
    }
}

named_enum! {
    /// How the layers and masks of two bodies decide whether they interact.
    Layers {
        /// Each mask must hold the other body's layer.
        Both = "both",
        /// One mask that holds the other's layer is enough.
        Any = "any",
        /// A body is told of those whose layer is in its mask. In `hits`, the mask is the hazard's.
        OneWay = "one-way",
    }
}

named_enum! {
    /// How many events a change of contact gives.
    Events {
        /// One, with the ids in either order.
        Pair = "pair",
        /// Two: each body is told of the other, and stands first in its own event.
        EachSide = "each-side",
    }
}

named_enum! {
    /// The order of different pairs' events within a step.
    Order {
        /// Every exit comes before every enter.
        ExitsFirst = "exits-first",
        /// Every enter comes before every exit.
        EntersFirst = "enters-first",
        /// There is no such order.
        Any = "any",
    }
}

named_enum! {
    /// What a move right through another body gives.
    Crossing {
        /// Nothing.
        Ignored = "ignored",
        /// An enter and an exit.
        Reported = "reported",
        /// Either passes. This is an allowance.
        Either = "either",
    }
}

named_enum! {
    /// How a contact ends when one of its bodies is removed or disabled.
    Parting {
        /// With an exit.
        Exit = "exit",
        /// It needs no event. This is an allowance.
        Silent = "silent",
    }
}

named_enum! {
    /// When a periodic hazard first hits.
    FirstHit {
        /// As the contact begins.
        OnEntry = "on-entry",
        /// One interval later.
        AfterInterval = "after-interval",
    }
}

named_enum! {
    /// What a periodic hazard's timer does after a hit.
    Timer {
        /// It keeps what was left over, so a long step may deal several hits.
        Carry = "carry",
        /// It returns to zero.
        Restart = "restart",
        /// The hazard has one pulse, which hits all that are in it then.
        Shared = "shared",
    }
}

named_enum! {
    /// A damage rule.
    DamageKind {
        /// One hit each time a contact begins.
        Entry = "entry",
        /// Hits at an interval, while the contact lasts.
        Periodic = "periodic",
        /// One hit on one target in the hazard's life.
        Once = "once",
        /// One hit on a target that touches any such hazard, which is then invulnerable for its cooldown.
        Contact = "contact",
        /// One hit on each target in the hazard's life.
        Pierce = "pierce",
        /// One hit on every target that it touches, in the first step in which it touches any.
        Blast = "blast",
    }
}

named_enum! {
    /// A side of a body in a tile map, where y grows downwards.
    BodySide {
        /// Towards lower x.
        Left = "left",
        /// Towards higher x.
        Right = "right",
        /// Towards lower y.
        Top = "top",
        /// Towards higher y.
        Bottom = "bottom",
    }
}

impl BodySide {
    /// The axis and the sign of a move that this side leads.
    pub(crate) fn direction(self) -> (usize, f64) {
        [(0, -1.0), (0, 1.0), (1, -1.0), (1, 1.0)][self as usize]
    }
}

named_enum! {
    /// Whether a contact has a `stay` event in its first step.
    Stay {
        /// Only in the steps after that of its enter.
        AfterEnter = "after-enter",
        /// In the step of its enter too.
        WithEnter = "with-enter",
    }
}

named_enum! {
    /// What a mover does on an axis on which a tile is in its way.
    Blocked {
        /// It goes up to the tile.
        Snap = "snap",
        /// It does not move on that axis, which may leave a gap.
        Cancel = "cancel",
    }
}

named_enum! {
    /// When a mover says that it is on the ground.
    OnGround {
        /// A downward move was stopped in this step.
        Stopped = "stopped",
        /// Something is directly underfoot.
        Support = "support",
    }
}

named_enum! {
    /// What edges and moves that are nearly parallel give.
    NearlyParallel {
        /// The right answer, as anywhere else.
        Right = "right",
    }
}

named_enum! {
    /// The order of a polygon's vertices.
    Winding {
        /// A positive shoelace area: counter-clockwise when y grows upwards.
        CounterClockwise = "counter-clockwise",
        /// A negative shoelace area.
        Clockwise = "clockwise",
        /// Both orders.
        Any = "any",
    }
}

named_enum! {
    /// The way in which y grows in pictures and in their words.
    YAxis {
        /// Upwards.
        Up = "up",
        /// Downwards, as on a screen.
        Down = "down",
    }
}

named_enum! {
    /// The distance of shapes that overlap.
    Overlapping {
        /// It is 0.
        Zero = "zero",
        /// It is minus their depth.
        Depth = "depth",
        /// There is none.
        Null = "null",
    }
}

named_enum! {
    /// The shape that a manifold's normal points out of.
    Normal {
        /// From b to a: the way in which a is pushed.
        OutOfB = "out-of-b",
        /// From a to b.
        OutOfA = "out-of-a",
    }
}

named_enum! {
    /// The contact points of two faces that lie flat on each other.
    FlatFaces {
        /// Both ends of what they share.
        BothEnds = "both-ends",
        /// Any one point.
        OnePoint = "one-point",
        /// Either passes. This is an allowance.
        Either = "either",
    }
}
