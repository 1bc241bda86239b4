//! Maps between curves.

use endomul_data::Map;

use super::weierstrass::Point;
use crate::algebra::Element;
use crate::emit::Layout;

/// (x, y) -> (c^2 x, c^3 y).
#[derive(Clone)]
pub(super) struct Scaling(pub Element);

impl Scaling {
    pub fn apply(&self, (x, y): &Point) -> Point {
        (self.0.square() * x, self.0.cube() * y)
    }

    pub fn data(&self, layout: &Layout) -> Map {
        let (x, y) = (layout.factor(&self.0.square()), layout.factor(&self.0.cube()));
        Map::Scaling { conjugate: false, x, y }
    }
}
