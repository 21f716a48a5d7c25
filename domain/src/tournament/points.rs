//! Tournament points, kept exact so that equal records compare equal.

use std::{
    iter::Sum,
    ops::{Add, AddAssign, Sub},
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Both a hundredth split among up to six players and half an opponent in five are whole numbers of this part.
const UNITS_PER_POINT: i32 = 6000;
const MAX_INPUT: f64 = 1000.0;

/// A number of tournament points. As input it is from 0 to 1,000, with at most two decimals.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = TournamentPoints, value_type = f64))]
pub struct Points(i64);

impl Points {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const ONE: Self = Self(UNITS_PER_POINT as i64);

    pub fn as_f64(self) -> f64 {
        self.mean_over(1)
    }

    /// One division, so that equal fractions give the very same float.
    pub(super) fn mean_over(self, count: u32) -> f64 {
        if count == 0 { 0.0 } else { self.0 as f64 / (f64::from(UNITS_PER_POINT) * f64::from(count)) }
    }

    pub(crate) fn fraction(self, numerator: u8, denominator: impl Into<i64>) -> Self {
        Self(self.0 * i64::from(numerator) / denominator.into().max(1))
    }
}

impl TryFrom<f64> for Points {
    type Error = &'static str;

    fn try_from(points: f64) -> Result<Self, Self::Error> {
        let hundredths = (points * 100.0).round();
        if !(0.0..=MAX_INPUT).contains(&points) || (points * 100.0 - hundredths).abs() > 1e-6 {
            return Err("points are from 0 to 1000, with at most two decimals");
        }
        #[expect(clippy::cast_possible_truncation, reason = "a whole number up to 100,000")]
        Ok(Self(hundredths as i64 * i64::from(UNITS_PER_POINT / 100)))
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Points {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::ZERO, Add::add)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.as_f64())
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        f64::deserialize(deserializer)?.try_into().map_err(de::Error::custom)
    }
}
