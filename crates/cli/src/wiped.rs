//! Buffers that are wiped on drop. `Zeroizing` wipes byte by byte, which would slow a batch down.

use std::ops::{Deref, DerefMut};

/// Bytes or text, wiped on drop. Growing in place would leave a copy, so make room first.
#[derive(Default)]
pub struct Wiped<T: Default + Into<Vec<u8>>>(pub T);

impl Wiped<Vec<u8>> {
    pub fn append(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).extend_from_slice(bytes);
    }

    /// Returns the bytes, with room for `count` more.
    pub fn room(&mut self, count: usize) -> &mut Vec<u8> {
        if self.0.capacity() - self.0.len() < count {
            let mut larger = Self(Vec::with_capacity(2 * self.0.len() + count));
            larger.0.extend_from_slice(&self.0);
            *self = larger;
        }
        &mut self.0
    }
}

impl<T: Default + Into<Vec<u8>>> Deref for Wiped<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Default + Into<Vec<u8>>> DerefMut for Wiped<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: Default + Into<Vec<u8>>> Drop for Wiped<T> {
    fn drop(&mut self) {
        let mut bytes: Vec<u8> = std::mem::take(&mut self.0).into();
        bytes.resize(bytes.capacity(), 0);
        zeroize::zeroize_bytes(&mut bytes);
    }
}
