//! Each paper's published values, and the curve and method with which endomul measures each.

mod about;
mod bos;
mod hu_longa_xu;
mod longa_sica;
mod masson;
mod park;

use clap::ValueEnum;

use self::about::About;
use super::claim::Section;
use super::lab::Lab;
use crate::failure::Result;
use crate::options;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Paper {
    /// Two parts, and a table of all their sums
    Masson,
    /// Four parts, from GLV and GLS together
    #[value(aliases = ["ls", "longa", "sica"])]
    LongaSica,
    /// Four parts, on GLS curves with j = 0
    #[value(aliases = ["hlx", "hu"])]
    HuLongaXu,
    /// Eight parts, in genus 2
    #[value(aliases = ["bchl", "bos"])]
    BosCostelloHisilLauter,
    /// Frobenius expansions, on binary curves
    #[value(aliases = ["polls", "park"])]
    ParkOhLeeLimSung,
}

/// A paper, and what came of its claims.
pub struct Findings {
    pub paper: Paper,
    pub sections: Vec<Section>,
}

impl Paper {
    /// What the command line and the JSON call it.
    pub fn name(self) -> String {
        options::name_of(&self)
    }

    pub fn about(self) -> About {
        match self {
            Self::Masson => masson::ABOUT,
            Self::LongaSica => longa_sica::ABOUT,
            Self::HuLongaXu => hu_longa_xu::ABOUT,
            Self::BosCostelloHisilLauter => bos::ABOUT,
            Self::ParkOhLeeLimSung => park::ABOUT,
        }
    }

    pub fn measure(self, lab: &mut Lab) -> Result<Vec<Section>> {
        (self.about().measure)(lab)
    }
}
