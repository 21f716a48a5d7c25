//! Bots with human hands.

use rand::{Rng, RngExt};
use rand_distr::{Exp1, StandardNormal};

use crate::bell::BotLevel;

struct Skill {
    /// μ, σ and τ of an ex-Gaussian, the usual model of human reaction times.
    reaction_ms: (f64, f64, f64),
    rings_when_due: f64,
    rings_when_not_due: f64,
}

impl BotLevel {
    const fn skill(self) -> Skill {
        match self {
            Self::Easy => Skill { reaction_ms: (850.0, 110.0, 200.0), rings_when_due: 0.7, rings_when_not_due: 0.04 },
            Self::Normal => Skill { reaction_ms: (640.0, 85.0, 160.0), rings_when_due: 0.85, rings_when_not_due: 0.02 },
            Self::Hard => Skill { reaction_ms: (450.0, 60.0, 120.0), rings_when_due: 0.97, rings_when_not_due: 0.01 },
        }
    }

    /// How long after seeing a card the bot rings, if it does.
    pub(super) fn reaction_ms(self, due: bool, rng: &mut impl Rng) -> Option<f64> {
        let Skill { reaction_ms: (mu, sigma, tau), rings_when_due, rings_when_not_due } = self.skill();
        let time = mu + sigma * rng.sample::<f64, _>(StandardNormal) + tau * rng.sample::<f64, _>(Exp1);
        rng.random_bool(if due { rings_when_due } else { rings_when_not_due }).then_some(time.max(150.0))
    }
}

/// How long a bot takes to flip. It does not depend on the table, so it gives nothing away.
pub(super) fn flip_delay_ms(rng: &mut impl Rng) -> f64 {
    rng.random_range(200.0..600.0)
}
