//! A lock-free list of values that stay in memory until the program ends.

use alloc::boxed::Box;

use once_cell::race::OnceBox;

/// A list that only grows. It has no lock, so a child that is forked at any moment can use it.
pub(crate) struct Registry<T>(OnceBox<(T, Registry<T>)>);

impl<T> Registry<T> {
    pub const fn new() -> Self {
        Self(OnceBox::new())
    }

    pub fn find(&self, matches: impl Fn(&T) -> bool) -> Option<&T> {
        let nodes = core::iter::successors(self.0.get(), |(_, next)| next.0.get());
        nodes.map(|(value, _)| value).find(|value| matches(value))
    }

    /// Returns the first value that `matches`, or else appends what `make` gives. Threads that
    /// race may each make one, and all get the same.
    pub fn find_or_add(&self, matches: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> &T {
        self.find(&matches).unwrap_or_else(|| {
            let (mut list, mut node) = (self, Some(Box::new((make(), Self::new()))));
            loop {
                node = node.and_then(|node| list.0.set(node).err());
                match list.0.get().expect("this thread or another has just set it") {
                    (value, _) if node.is_none() || matches(value) => return value,
                    (_, next) => list = next,
                }
            }
        })
    }
}
