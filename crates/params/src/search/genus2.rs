//! Looks for a curve y^2 = x^5 + a over one field F_p^2.

use num_traits::One;

use super::state::{Attempt, Search};
use crate::algebra::{Field, Poly};
use crate::draft::{element, list};
use crate::genus2::jacobian::fifth_root;
use crate::genus2::order::Twists;

/// One Jacobi sum gives the order of all ten twists. Only a non-square a has the map of order 20.
pub(super) fn search(search: &mut Search, field: &Field, prime: &str) -> Attempt {
    let p = field.p();
    if !(p % 5u8).is_one() {
        return Ok(None);
    }
    let twists = Twists::new(&fifth_root(field));
    for quintic in 0..5 {
        let class = (-1, quintic);
        let order = twists.order(class);
        let Some(subgroup) = search.subgroup(&order, p, &field.size()) else { continue };
        let a = field.elements().find(|a| !a.is_zero() && twists.class(a) == class);
        let f = Poly::x(field).pow(5) + Poly::constant(&a.expect("the characters are onto"));
        let draft = (search.draft("genus2", &format!("p = {prime}.")).field(field))
            .key("f", list(f.coefficients().iter().map(element)));
        if let Some(text) = search.finish(draft, &subgroup)? {
            return Ok(Some(text));
        }
    }
    Ok(None)
}
