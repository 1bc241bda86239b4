//! Finds the two points of a line.

use super::fault::Fault;
use super::fields::Fields;
use super::notation::without_0x;
use super::syntax::Syntax;

impl Syntax {
    /// Where the second point starts. Each is one field, or its coordinates.
    pub(super) fn second_point(&self, fields: &Fields) -> Result<usize, Fault> {
        let (text, codec) = (fields.as_str(), self.codec.trusted_points());
        let is_size = |count: usize| count == 1 || self.shape.counts.contains(&count);
        let commas = (1..).zip(memchr::memchr_iter(b',', text.as_bytes()));
        let fitting = commas.filter(|&(count, _)| is_size(count) && is_size(fields.count - count));
        let mut cuts = Vec::from_iter(fitting.map(|(_, comma)| comma));
        let is_point = |text: &str| codec.parse(text).is_ok();
        // The two coordinates of one point may each pass for an encoding.
        let first = fields.first_and_rest().0;
        let is_number =
            self.notation.hex || without_0x(first).len() < first.len() || first.len() < 16;
        if fields.count == 2 && is_number && !self.shape.is_tagged(first) && is_point(text) {
            return Err(Fault::NotTwoPoints);
        } else if cuts.len() > 1 {
            // If no way gives two points, the one that gives most has the telling error.
            let good = |&cut: &usize| {
                usize::from(is_point(&text[..cut])) + usize::from(is_point(&text[cut + 1..]))
            };
            cuts.sort_by_cached_key(|cut| std::cmp::Reverse(good(cut)));
            if good(&cuts[1]) == 2 {
                return Err(Fault::TwoReadings);
            }
        }
        cuts.first().map(|comma| comma + 1).ok_or(Fault::NotTwoPoints)
    }
}
