//! Secrets on the heap.

use alloc::boxed::Box;
use core::ops::{Deref, DerefMut};

use bytemuck::Pod;
use zeroize::Zeroize;

/// A slice of values that are made of words. Wiped on drop.
pub struct Wiped<T: Pod>(Box<[T]>);

impl<T: Pod> Wiped<T> {
    /// Returns `len` zeros.
    pub fn zeros(len: usize) -> Self {
        Self(alloc::vec![T::zeroed(); len].into())
    }
}

impl<T: Pod> Deref for Wiped<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Pod> DerefMut for Wiped<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T: Pod> Drop for Wiped<T> {
    fn drop(&mut self) {
        bytemuck::cast_slice_mut::<T, u64>(&mut self.0).zeroize();
    }
}
