//! A stack for the formulas in lanes, whose temporaries can take more than a caller has.

use crate::Engine;

impl Engine<'_> {
    /// Runs `work`, on a stack of its own if the points are large. The system takes that stack back
    /// afterwards, with all that was left on it.
    ///
    /// # Panics
    /// If the system has no memory to map.
    pub fn with_room<T>(&self, work: impl FnOnce() -> T) -> T {
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        if self.has_large_points() {
            let (mut work, mut result) = (Some(work), None);
            on_new_stack(&mut || result = work.take().map(|work| work()));
            return result.expect("the work runs once");
        }
        work()
    }

    /// Whether its points are so large. A formula holds up to 12 points' worth of temporaries.
    pub(crate) fn has_large_points(&self) -> bool {
        self.model.lanes() > 1 && self.model.point_words() > 128
    }
}

#[cfg(all(feature = "std", target_arch = "x86_64"))]
fn on_new_stack(work: &mut dyn FnMut()) {
    // Only the pages that are touched cost anything, and an unoptimised build touches many.
    let stack = corosensei::stack::DefaultStack::new(16 << 20);
    corosensei::on_stack(stack.expect("the system maps memory for a stack"), work);
}
