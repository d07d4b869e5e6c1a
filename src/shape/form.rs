//! The three ways to write a rectangle with four numbers.

use crate::exact::Number;
use crate::text::named::named_enum;

named_enum! {
    /// What a rectangle's four numbers mean.
    Form {
        /// `x0, y0, x1, y1`: the low corner and the high one.
        Corners = "corners",
        /// `x, y, w, h`: the low corner and the size.
        Xywh = "xywh",
        /// `cx, cy, half w, half h`: the centre and half the size.
        Center = "center",
    }
}

/// A rectangle that is four numbers in one [`Form`]. Implement it to be handed your own type.
pub trait Rectangle: Copy + std::fmt::Debug + 'static {
    /// The type of each number.
    type Number: Number;
    /// What the four numbers mean.
    const FORM: Form;

    /// Builds the rectangle from its numbers, in the form's order.
    fn from_fields(fields: [Self::Number; 4]) -> Self;

    /// The rectangle's numbers, in the form's order.
    fn fields(self) -> [Self::Number; 4];
}

macro_rules! rectangle {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name<T> { $($(#[$field_meta])* pub $field: T,)* }

        impl<T> $name<T> {
            /// The rectangle with these fields.
            pub const fn new($($field: T),*) -> Self {
                Self { $($field),* }
            }
        }

        impl<T: Number> Rectangle for $name<T> {
            type Number = T;
            const FORM: Form = Form::$name;

            fn from_fields([$($field),*]: [T; 4]) -> Self {
                Self { $($field),* }
            }

            fn fields(self) -> [T; 4] {
                [$(self.$field),*]
            }
        }
    };
}

rectangle! {
    /// A rectangle given by two corners.
    Corners {
        /// The low edge on x.
        x0,
        /// The low edge on y.
        y0,
        /// The high edge on x.
        x1,
        /// The high edge on y.
        y1,
    }
}

rectangle! {
    /// A rectangle given by its low corner and its size.
    Xywh {
        /// The low edge on x.
        x,
        /// The low edge on y.
        y,
        /// The width.
        w,
        /// The height.
        h,
    }
}

rectangle! {
    /// A rectangle given by its centre and half its size.
    Center {
        /// The centre on x.
        cx,
        /// The centre on y.
        cy,
        /// Half the width.
        half_w,
        /// Half the height.
        half_h,
    }
}
