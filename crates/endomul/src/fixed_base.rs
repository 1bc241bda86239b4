//! Fixed-base multiplication: many products of one point, from a precomputed table.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt;

use endomul_arith::lanes::MAX_LANES;
use endomul_arith::{Wiped, scratch};
use endomul_core::mul::comb::Comb;
use endomul_core::{Blinds, Engine, FixedBaseTable, PackedShapes, Parallelism, Scalars, Summand};
use endomul_law::PointList;

use crate::context::Context;
use crate::{Error, Multiplier, Point, Points, Scalar, scalar};

/// The most products that share an inversion.
const PIECE: usize = 256;
/// The fewest products that repay building a comb for SIMD lanes, and the most that it may take.
const FEWEST_IN_LANES: usize = 256;
const BYTES_IN_LANES: usize = 256 << 10;

impl Multiplier {
    /// Prepares many products of one point, or fails if the point is on another curve.
    ///
    /// The table takes up to 128 KiB in constant time and 512 KiB in variable time. A named method
    /// keeps only its own table: see [`FixedBase`].
    pub fn fixed_base(&self, point: &Point) -> Result<FixedBase, Error> {
        self.fixed_base_sized(point, self.usual_bytes())
    }

    /// Like [`Multiplier::fixed_base`], with the table of at most `bytes` that a model of the
    /// costs finds fastest. That is none if so small a table would not help.
    ///
    /// In constant time a look-up reads all that it might need, so a table stops growing at some
    /// tens of KiB. In variable time it stops at 64 MiB. Building it takes up to three times its
    /// size in memory.
    ///
    /// ```
    /// use endomul::{Method, Multiplier, Scalar, curves::SECP256K1};
    ///
    /// let (multiplier, g) = (Multiplier::new(SECP256K1, Method::default())?, SECP256K1.generator());
    /// let base = multiplier.fixed_base_sized(&g, 4096)?;
    /// assert!(base.has_table() && base.size_in_bytes() <= 4096);
    /// assert_eq!(base.mul(&Scalar::from(1000)), g * Scalar::from(1000));
    /// # Ok::<(), endomul::Error>(())
    /// ```
    pub fn fixed_base_sized(&self, point: &Point, bytes: usize) -> Result<FixedBase, Error> {
        self.curve.require_same(&point.curve())?;
        Ok(FixedBase::new(self, *point, bytes))
    }

    fn usual_bytes(&self) -> usize {
        match self.plan.run {
            _ if self.named => usize::MAX,
            run if run.is_constant_time() => 128 << 10,
            _ => 512 << 10,
        }
    }

    fn with_generator<T>(&self, work: impl FnOnce(&FixedBase) -> T) -> T {
        #[cfg(feature = "std")]
        if let Some(base) = self.kept_generator() {
            return work(base);
        }
        work(&FixedBase::new(self, self.curve.generator(), 0))
    }

    /// Returns the generator as all multipliers of this form keep it, unless the method has no table.
    #[cfg(feature = "std")]
    fn kept_generator(&self) -> Option<&'static FixedBase> {
        static KEPT: crate::registry::Registry<FixedBase> = crate::registry::Registry::new();
        let form = |multiplier: &Self| {
            let joint = match multiplier.plan.run {
                endomul_core::Loop::JointVartime { window, signed } => Some((window, signed)),
                _ if multiplier.named => return None,
                _ => None,
            };
            Some((
                multiplier.curve,
                multiplier.curve.context().backend,
                multiplier.is_constant_time(),
                joint,
            ))
        };
        let wanted = Some(form(self)?);
        let build = || FixedBase::new(self, self.curve.generator(), self.usual_bytes());
        Some(KEPT.find_or_add(|base| form(&base.multiplier) == wanted, build))
    }

    /// Multiplies the generator.
    ///
    /// With `std`, the first call builds the generator's [`Multiplier::fixed_base`]. All threads
    /// and multipliers of that curve, backend and form then share it until the program ends. For
    /// one product only, [`Multiplier::mul`] is faster. Without `std` nothing is kept.
    ///
    /// ```
    /// use endomul::{Method, Multiplier, Scalar, curves::SECP256K1};
    ///
    /// let secret = Scalar::from_be_bytes(&[0x11; 32])?;
    /// let public = Multiplier::new(SECP256K1, Method::default())?.mul_base(&secret);
    /// assert_eq!(public, SECP256K1.generator() * &secret);
    /// # Ok::<(), endomul::Error>(())
    /// ```
    pub fn mul_base(&self, scalar: &Scalar) -> Point {
        self.with_generator(|base| base.mul(scalar))
    }

    /// Multiplies the generator by each scalar, as [`FixedBase::mul_each`] does, with the table of
    /// [`Multiplier::mul_base`].
    pub fn mul_base_each(&self, scalars: impl IntoIterator<Item: Borrow<Scalar>>) -> Points {
        let scalars = self.residues(scalars);
        self.with_generator(|base| base.products(self.parallelism, &scalars))
    }

    fn residues(&self, scalars: impl IntoIterator<Item: Borrow<Scalar>>) -> Wiped {
        scalar::reduce_all(&self.curve.data().order, scalars, None).expect("any number will do")
    }

    /// Returns `a` times the generator plus `b` times `point`, as a signature's verifier needs.
    /// It fails if the point is on another curve, and on a Kummer surface, which cannot add.
    ///
    /// The first product comes from the table of [`Multiplier::mul_base`], and the two share one
    /// inversion. It is constant time in both scalars if the multiplier is.
    ///
    /// ```
    /// use endomul::{Method, Multiplier, Scalar, curves::SECP256K1};
    ///
    /// let verifier = Multiplier::new_vartime(SECP256K1, Method::default())?;
    /// let key = verifier.mul_base(&Scalar::from(7));
    /// let sum = verifier.mul_double(&Scalar::from(30), &key, &Scalar::from(10))?;
    /// assert_eq!(sum, verifier.mul_base(&Scalar::from(100)));
    /// # Ok::<(), endomul::Error>(())
    /// ```
    pub fn mul_double(&self, a: &Scalar, point: &Point, b: &Scalar) -> Result<Point, Error> {
        self.curve.require_same(&point.curve())?;
        self.curve.require_addition()?;
        Ok(self.with_generator(|base| base.mul_and_add(a, Some((point, b)))))
    }

    /// Counts the field operations of [`Multiplier::mul_double`], without those of the kept table.
    #[cfg(feature = "counts")]
    #[doc(hidden)]
    pub fn count_double_vartime(
        &self,
        a: &Scalar,
        point: &Point,
        b: &Scalar,
    ) -> Result<crate::Counts, Error> {
        self.mul_double(a, point, b)?;
        Ok(self.with_generator(|base| base.count(a, Some((point, b)))))
    }
}

/// A public point, with a table that makes its products several times faster.
///
/// They are constant time if its multiplier is. The table is a signed comb, which needs few
/// doublings or none. There is no table for the identity, on a Kummer surface, or for the rare
/// divisor on which a Jacobian's fast formulas fail.
///
/// ```
/// use endomul::{Method, Multiplier, Scalar, curves::PALLAS};
///
/// let h = PALLAS.generator() * Scalar::from(77);
/// let base = Multiplier::new(PALLAS, Method::default())?.fixed_base(&h)?;
/// let products = base.mul_each((0..100).map(Scalar::from));
/// assert_eq!(products.get(42), Some(h * Scalar::from(42)));
/// # Ok::<(), endomul::Error>(())
/// ```
///
/// If the [`Method`](crate::Method) has a name or a window, that method runs, so that methods can
/// be compared. Only Masson's joint methods then keep a table.
///
/// ```
/// use endomul::{Method, Multiplier, curves::WTLS9};
///
/// let keeps = |name| {
///     Multiplier::new_vartime(WTLS9, Method::named(name))?.fixed_base(&WTLS9.generator())
/// };
/// assert!(keeps("glv2-joint-signed")?.has_table() && !keeps("glv2")?.has_table());
/// # Ok::<(), endomul::Error>(())
/// ```
pub struct FixedBase {
    multiplier: Multiplier,
    point: Point,
    /// `None` for the identity, and on a Kummer surface.
    prepared: Option<Prepared>,
}

/// A point as a law holds it, and its table.
struct Prepared {
    point: Wiped,
    table: Option<FixedBaseTable>,
}

/// A second product to add.
type Addend<'a> = Option<(&'a Point, &'a Scalar)>;

impl Prepared {
    fn new(
        engine: Engine<'_>,
        point: &Point,
        table: impl FnOnce(&[u64]) -> Option<FixedBaseTable>,
    ) -> Self {
        let mut words = Wiped::zeros(engine.model.point_words());
        engine.import(&mut words, point.coordinates().words());
        Self { table: table(&words), point: words }
    }

    fn summand<'a>(&'a self, k: &'a [u64]) -> Summand<'a> {
        Summand { point: &self.point, table: self.table.as_ref(), k }
    }

    /// Writes `scalar` times the point, plus the addend, into `sum`.
    fn mul_and_add(
        &self,
        (engine, multiplier, packed): (Engine<'_>, &Multiplier, PackedShapes<'_>),
        scalar: &Scalar,
        addend: Addend<'_>,
        sum: &mut Point,
    ) {
        let (order, plan) = (&engine.data.order, &multiplier.plan);
        let k = &scalar.reduce(order);
        scratch([self.point.len(); 2], |[p, other]| {
            match addend.filter(|(point, _)| !point.is_identity()) {
                Some((point, scalar)) => {
                    engine.import(other, point.coordinates().words());
                    let l = &scalar.reduce(order);
                    if engine.multiply_packed(packed, plan, l, other) {
                        engine.combine(plan, &[self.summand(k)], p);
                        engine.group().add_complete(p, other);
                    } else {
                        engine.combine(
                            plan,
                            &[self.summand(k), Summand { point: other, table: None, k: l }],
                            p,
                        );
                    }
                }
                None => engine.combine(plan, &[self.summand(k)], p),
            }
            engine.export(p, &mut sum.list_mut(), &[0]);
        });
    }
}

impl FixedBase {
    fn new(multiplier: &Multiplier, point: Point, bytes: usize) -> Self {
        let Multiplier { curve, plan, named, .. } = multiplier;
        let prepare = |engine: Engine<'_>| {
            Prepared::new(engine, &point, |p| engine.fixed_base_vartime(plan, *named, bytes, p))
        };
        let can_add = !point.is_identity() && curve.require_addition().is_ok();
        let prepared = can_add.then(|| curve.context().with_plan(plan, prepare));
        Self { multiplier: *multiplier, point, prepared }
    }

    /// Whether it has a table. Without one, a product costs what [`Multiplier::mul`] does.
    pub fn has_table(&self) -> bool {
        self.size_in_bytes() > 0
    }

    /// The size of the table.
    pub fn size_in_bytes(&self) -> usize {
        self.prepared.as_ref().and_then(|base| base.table.as_ref()).map_or(0, FixedBaseTable::bytes)
    }

    /// Returns the product, in constant time if the multiplier is.
    pub fn mul(&self, scalar: &Scalar) -> Point {
        self.mul_and_add(scalar, None)
    }

    fn mul_and_add(&self, scalar: &Scalar, addend: Addend<'_>) -> Point {
        let multiplier @ Multiplier { curve, plan, .. } = &self.multiplier;
        let Some(base) = &self.prepared else {
            return self.point.times(*curve, scalar, plan, Blinds::System);
        };
        let mut sum = curve.identity();
        curve.context().with_plan(plan, |engine| {
            base.mul_and_add(
                (engine, multiplier, curve.context().packed()),
                scalar,
                addend,
                &mut sum,
            )
        });
        sum
    }

    /// Returns the product with each scalar. They share inversions, and run on several threads if
    /// the multiplier is `parallel`. For a long list it builds, and then drops, a second table of up to
    /// 256 KiB for the SIMD lanes.
    pub fn mul_each(&self, scalars: impl IntoIterator<Item: Borrow<Scalar>>) -> Points {
        self.products(self.multiplier.parallelism, &self.multiplier.residues(scalars))
    }

    fn products(&self, parallelism: Parallelism, scalars: &[u64]) -> Points {
        let Multiplier { curve, plan, .. } = &self.multiplier;
        let words = curve.data().order.r.len();
        let mut products = Points::identities(*curve, scalars.len() / words);
        let piece = parallelism.piece(products.len(), PIECE).next_multiple_of(MAX_LANES);
        let multiply = |engine: Engine<'_>,
                        scalars: &[u64],
                        list: &mut PointList<&mut [u64]>,
                        chosen: &[usize]| {
            let Some(base) = &self.prepared else {
                return engine.mul(plan, Scalars::Each(scalars), list, chosen);
            };
            scratch([chosen.len() * base.point.len()], |[points]| {
                for (p, i) in points.chunks_mut(base.point.len()).zip(chosen) {
                    engine.combine(plan, &[base.summand(&scalars[i * words..][..words])], p);
                }
                engine.export(points, list, chosen);
            });
        };
        if self.point.is_identity() {
            return products;
        }
        let in_lanes = self.comb_in_lanes(products.len());
        let pieces = scalars.chunks(piece * words).zip(products.list.chunks_mut(piece));
        parallelism.map(pieces, &|(scalars, mut list)| {
            let all: Vec<_> = (0..list.len()).collect();
            let rest = match (&in_lanes, &self.prepared) {
                (Some((context, comb)), _) => context.in_lanes(&all, &mut |engine, chosen| {
                    engine.mul_comb(comb, scalars, &mut list, chosen)
                }),
                // A Kummer surface has no table, so this is a batch of equal points.
                (None, None) => {
                    all.iter().for_each(|&i| list.set(i, self.point.coordinates().words()));
                    curve.context().in_lanes(&all, &mut |engine, chosen| {
                        engine.mul_in_lanes(plan, Scalars::Each(scalars), &mut list, chosen)
                    })
                }
                (None, Some(_)) => all,
            };
            if !rest.is_empty() {
                curve
                    .context()
                    .with_plan(plan, |engine| multiply(engine, scalars, &mut list, &rest));
            }
        });
        products
    }

    /// Builds a comb with a copy of the point in each SIMD lane, if `count` products repay it, and
    /// returns it with the context whose lanes it fits.
    fn comb_in_lanes(&self, count: usize) -> Option<(Context, Comb)> {
        let Multiplier { curve, named, .. } = &self.multiplier;
        // A comb serves one kind of lanes, so the backend must not fall back on another.
        let backend = curve.context().backend.lanes().last()?;
        let (context, mut point, mut comb) =
            (Context { backend, ..curve.context() }, self.point, None);
        if count >= FEWEST_IN_LANES && !named && self.has_table() {
            context.in_lanes(&[0; MAX_LANES], &mut |engine, chosen| {
                // Four lanes in constant time are no faster than one in variable time. In genus 2
                // lanes gain less, and only eight are faster than one in constant time.
                let (secret, wide) =
                    (self.multiplier.is_constant_time(), engine.model.lanes() == MAX_LANES);
                if secret && wide || (secret || wide) && curve.model() != "genus2" {
                    let bytes = BYTES_IN_LANES.min(MAX_LANES * self.size_in_bytes());
                    comb = engine.comb_in_lanes_vartime(&point.list_mut(), bytes);
                }
                // These were no points of a batch, so none counts as finished.
                chosen.to_vec()
            });
        }
        Some((context, comb?))
    }

    /// Counts the field operations of one product, without those of the kept table.
    #[cfg(feature = "counts")]
    #[doc(hidden)]
    pub fn count_vartime(&self, scalar: &Scalar) -> crate::Counts {
        self.count(scalar, None)
    }

    #[cfg(feature = "counts")]
    fn count(&self, scalar: &Scalar, addend: Addend<'_>) -> crate::Counts {
        let multiplier @ Multiplier { curve, plan, .. } = &self.multiplier;
        let Some(Prepared { table, .. }) = &self.prepared else {
            return multiplier.count_vartime(&self.point, scalar).expect("it is on the curve");
        };
        curve.context().counting(plan, &mut |engine, tally| {
            let base = Prepared::new(engine, &self.point, |p| {
                engine.rebuild_vartime(plan, table.as_ref()?, p)
            });
            tally.take();
            base.mul_and_add(
                (engine, multiplier, (&[], curve.context().backend)),
                scalar,
                addend,
                &mut curve.identity(),
            );
        })
    }
}

impl fmt::Debug for FixedBase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "FixedBase({:?}, {}, {} bytes)",
            self.multiplier,
            self.point,
            self.size_in_bytes()
        )
    }
}
