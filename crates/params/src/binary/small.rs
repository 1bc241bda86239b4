//! Small elements of Z\[Phi\], for the exhaustive searches. Their size is the root of their norm.

/// x + y Phi.
pub type Small = [i64; 2];

#[derive(Clone, Copy)]
pub struct Ring {
    pub bits: u32,
    pub q: i64,
    t: i64,
    /// See [`endomul_data::Frobenius::root`].
    pub root: i64,
}

impl Ring {
    pub fn new(bits: u32, t: i64) -> Self {
        let q = 1 << bits;
        let root = (0..1 << 16).step_by(2).find(|x| (x * x - t * x + q) % (1 << 16) == 0);
        Self { bits, q, t, root: root.expect("t is odd, so the root 0 modulo 2 lifts") }
    }

    pub fn norm(self, [x, y]: Small) -> i64 {
        x * x + self.t * x * y + self.q * y * y
    }

    /// The value modulo `modulus`, taken in (-`modulus`/2, `modulus`/2].
    pub fn value(self, [x, y]: Small, modulus: i64) -> i64 {
        modulus / 2 - (modulus / 2 - x - y * self.root).rem_euclid(modulus)
    }

    pub fn times_phi(self, element: Small, power: u32) -> Small {
        (0..power).fold(element, |[x, y], _| [-self.q * y, x + self.t * y])
    }

    /// (`element` - `digit`)/Phi^`power`.
    pub fn step(self, element: Small, digit: Small, power: u32) -> Small {
        (0..power).fold([element[0] - digit[0], element[1] - digit[1]], |[x, y], _| {
            assert!(x % self.q == 0, "the digit has the element's value");
            [y + self.t * x / self.q, -x / self.q]
        })
    }

    /// Every element of size up to `radius`. Four norms are (2x + t y)^2 + (4q - t^2) y^2,
    /// and 4q - t^2 is at least 7.
    pub fn disc(self, radius: i64) -> impl Iterator<Item = Small> {
        let row = move |y: i64| (-radius - 1..=radius + 1).map(move |x| [x - self.t * y / 2, y]);
        (-radius..=radius).flat_map(row).filter(move |&v| self.norm(v) <= radius * radius)
    }
}
