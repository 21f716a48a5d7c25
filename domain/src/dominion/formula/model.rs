//! A formula: a model with its coefficients.

use serde::{Deserialize, Serialize};

use crate::{message, texts::Message};

/// A way in which the expected score may depend on the turns, simplest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = FitModel))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Model {
    /// a
    Constant,
    /// b · turns
    Ratio,
    /// a + b · turns
    Linear,
    /// a · turns^b
    Power,
}

impl Model {
    pub const ALL: &[Self] = &[Self::Constant, Self::Ratio, Self::Linear, Self::Power];

    pub fn name(self) -> &'static str {
        match self {
            Self::Constant => "constant",
            Self::Ratio => "ratio",
            Self::Linear => "linear",
            Self::Power => "power",
        }
    }

    /// Its name, as a value of a message.
    pub fn label(self) -> Message {
        Message::Named([self.name(), self.korean_name()])
    }

    pub fn korean_name(self) -> &'static str {
        match self {
            Self::Constant => "상수",
            Self::Ratio => "비례",
            Self::Linear => "선형",
            Self::Power => "거듭제곱",
        }
    }

    pub(super) fn has_a(self) -> bool {
        self != Self::Ratio
    }

    pub(super) fn has_b(self) -> bool {
        self != Self::Constant
    }

    pub(super) fn parameters(self) -> u8 {
        u8::from(self.has_a()) + u8::from(self.has_b())
    }
}

/// A model's coefficients: `constant` has no b, and `ratio` no a.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = FitCoefficients))]
#[non_exhaustive]
pub struct Coefficients {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub a: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub b: Option<f64>,
}

/// Gives a game one number, its rating.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Formula {
    pub model: Model,
    pub coefficients: Coefficients,
}

/// A formula for people and for spreadsheets.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = FormulaWording))]
#[non_exhaustive]
pub struct Wording {
    pub words: String,
    pub korean_words: String,
    /// The rating of a game whose score is in cell A2 and whose turns are in B2.
    pub spreadsheet: String,
    /// The expected score for the turns in cell B2.
    pub spreadsheet_par: String,
}

impl Formula {
    fn a_and_b(self) -> (f64, f64) {
        (self.coefficients.a.unwrap_or(0.0), self.coefficients.b.unwrap_or(0.0))
    }

    /// Every rating is `(score − deduction · turns) / turns^exponent`. These are the deduction and the exponent.
    pub(crate) fn rating_terms(self) -> (f64, f64) {
        let (_, b) = self.a_and_b();
        match self.model {
            Model::Constant => (0.0, 0.0),
            Model::Ratio => (0.0, 1.0),
            Model::Linear => (b, 0.0),
            Model::Power => (0.0, b),
        }
    }

    pub fn rating(self, score: i32, turns: i32) -> f64 {
        self.rate(score.into(), turns.into())
    }

    /// As `rating`, for a mean score or one that is divided by its kingdom's par.
    pub fn rate(self, score: f64, turns: f64) -> f64 {
        let (deduction, exponent) = self.rating_terms();
        (score - deduction * turns) / turns.powf(exponent)
    }

    /// The rating of a game that scores just what is expected, however long it is.
    pub(crate) fn par_rating(self) -> f64 {
        let (a, b) = self.a_and_b();
        if self.model.has_a() { a } else { b }
    }

    /// The expected score of a game of so many turns.
    pub fn par(self, turns: i32) -> f64 {
        let (a, b) = self.a_and_b();
        if self.model == Model::Power { a * f64::from(turns).powf(b) } else { a + b * f64::from(turns) }
    }

    /// Whether a longer game with the same score would rate higher.
    pub fn rewards_slow_play(self) -> bool {
        self.a_and_b().1 < 0.0
    }

    pub fn wording(self) -> Wording {
        let (a, b) = self.a_and_b();
        let rating = match self.model {
            Model::Constant => message!("wording.constant"),
            Model::Ratio => message!("wording.ratio"),
            Model::Linear if b < 0.0 => message!("wording.linear_gain", b = digits(-b, 4)),
            Model::Linear => message!("wording.linear", b = digits(b, 4)),
            Model::Power => message!("wording.power", b = digits(b, 4)),
        };
        let words = message!("wording.whole", rating, par = digits(self.par_rating(), 4));
        let [a, b] =
            [a, b].map(|value| if value < 0.0 { format!("({})", digits(value, 10)) } else { digits(value, 10) });
        let (spreadsheet, spreadsheet_par) = match self.model {
            Model::Constant => ("=A2".to_owned(), format!("={a}")),
            Model::Ratio => ("=A2/B2".to_owned(), format!("={b}*B2")),
            Model::Linear => (format!("=A2-{b}*B2"), format!("={a}+{b}*B2")),
            Model::Power => (format!("=A2/B2^{b}"), format!("={a}*B2^{b}")),
        };
        Wording { words: words.english(), korean_words: words.korean(), spreadsheet, spreadsheet_par }
    }
}

/// The value to so many significant digits, without an exponent.
fn digits(value: f64, count: usize) -> String {
    format!("{value:.*e}", count - 1).parse::<f64>().unwrap_or(value).to_string()
}
