//! The designer's three questions, answered from the findings. Each interval takes the kingdoms as its sample.

use serde::Serialize;

use super::{
    finding::{Example, Finding},
    scale::{Manner, formulas},
};
use crate::{
    dominion::{
        Card,
        formula::{Interval, Model, Sample, effects_on},
    },
    engine::kingdom_cards,
    message,
    rebellion::Rate,
    solo::Message,
};

/// A formula is sound while stalling and rushing each win on no more than this share of the kingdoms.
const TOLERATED: f64 = 0.1;

/// What the best bots that were found make of one rule version or two.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionBalanceFindings))]
#[non_exhaustive]
pub struct BalanceReport {
    /// How many random kingdoms were searched. Two versions get the same ones.
    pub kingdoms: usize,
    /// That the findings hold for these bots.
    pub caveat: Message,
    pub versions: Vec<VersionBalance>,
    /// With two versions: the second less the first, kingdom by kingdom.
    pub difference: Option<Figures>,
}

/// A figure with its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionEstimate))]
#[non_exhaustive]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// The findings for one rule version.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionVersionBalance))]
#[non_exhaustive]
pub struct VersionBalance {
    /// Is the formula sound?
    pub models: Vec<ModelBalance>,
    /// Which cards are bought, and which lift par? The greatest lift comes first.
    pub cards: Vec<CardBalance>,
    /// How do the games go, for the strategies that make par?
    pub games: Figures,
    /// The lowest and the highest par of a kingdom.
    pub lowest_par: f64,
    pub highest_par: f64,
    /// The first kingdom, and the strategies that were found for it.
    pub example_kingdom: Vec<Card>,
    pub examples: Vec<Example>,
}

/// Means over the kingdoms, or their differences. One is null if fewer than two kingdoms have it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionBalanceFigures))]
#[non_exhaustive]
pub struct Figures {
    pub par: Option<Estimate>,
    pub score: Option<Estimate>,
    pub turns: Option<Estimate>,
    /// The Provinces that the fake deck takes in a game.
    pub provinces_lost: Option<Estimate>,
    /// The share of games.
    pub ended_on_piles: Option<Estimate>,
    /// In a game, on the kingdoms that have an Attack.
    pub attacks_suffered: Option<Estimate>,
    /// There, the share of its points a turn that the strategy loses against games in which the Attacks do nothing.
    pub attack_cost: Option<Estimate>,
}

/// What a model would reward.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionModelBalance))]
#[non_exhaustive]
pub struct ModelBalance {
    pub model: Model,
    /// The lowest b at which stalling wins on no more than a tenth of the kingdoms. Null if the model's ratings have no
    /// b, or if there is none among those tried.
    pub sound_from: Option<Estimate>,
    /// The highest b at which rushing wins on no more than a tenth. It is the last b tried if the range goes on.
    pub sound_to: Option<Estimate>,
    /// By rising b.
    pub winners: Vec<Winners>,
}

/// The strategies with the best mean rating by one formula, one for each kingdom.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionWinners))]
#[non_exhaustive]
pub struct Winners {
    pub b: Option<f64>,
    /// `fair` unless one of the two others wins on over a tenth of the kingdoms.
    pub verdict: Manner,
    /// The share of kingdoms on which the winner gives up over a tenth of par's points a turn, in a longer game.
    pub stalling: Estimate,
    /// The same, in a shorter game.
    pub rushing: Estimate,
    pub turns: Option<Estimate>,
    pub score: Option<Estimate>,
    /// Which of the `examples` wins on their kingdom, from 0.
    pub example: usize,
}

/// What one card does for the kingdoms that have it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionCardBalance))]
#[non_exhaustive]
pub struct CardBalance {
    pub card: Card,
    pub kingdoms: usize,
    /// On how many of them the strategy that makes par buys it, and that as a share.
    pub bought_in: usize,
    pub bought: Estimate,
    /// The mean par with it, less the mean par without it. Null if every kingdom had it.
    pub lift: Option<Estimate>,
    /// For an Attack: the share of the points a turn that it takes when the opponent plays it.
    pub attack_cost: Option<Estimate>,
}

impl Estimate {
    fn within(value: f64, Interval { low, high }: Interval) -> Self {
        Self { value, low, high }
    }

    fn mean(values: impl Iterator<Item = f64>) -> Option<Self> {
        let sample: Sample = values.collect();
        Some(Self::within(sample.mean, sample.mean_interval()?))
    }

    fn share(count: usize, of: usize) -> Self {
        let Rate { low, high, .. } = Rate::per_match((0..of).map(|place| f64::from(place < count)));
        Self { value: count as f64 / of as f64, low, high }
    }
}

impl BalanceReport {
    /// `findings` go kingdom by kingdom, and `examples` version by version.
    pub(super) fn of(findings: &[Finding], examples: &[Vec<Example>]) -> Self {
        let by_kingdom = || findings.chunks(examples.len());
        let version = |(place, examples): (usize, &Vec<Example>)| {
            VersionBalance::of(&by_kingdom().map(|kingdom| &kingdom[place]).collect::<Vec<_>>(), examples)
        };
        let gaps = |of: Figure| Estimate::mean(by_kingdom().filter_map(|pair| Some(of(&pair[1])? - of(&pair[0])?)));
        Self {
            kingdoms: by_kingdom().len(),
            caveat: Message::of(&message!("balance.caveat")),
            versions: examples.iter().enumerate().map(version).collect(),
            difference: (examples.len() == 2).then(|| Figures::by(gaps)),
        }
    }
}

type Figure = fn(&Finding) -> Option<f64>;

impl Figures {
    fn by(estimate: impl Fn(Figure) -> Option<Estimate>) -> Self {
        Self {
            par: estimate(|it| Some(it.par())),
            score: estimate(|it| Some(it.paces[0].score)),
            turns: estimate(|it| Some(it.paces[0].turns)),
            provinces_lost: estimate(|it| Some(it.provinces_lost)),
            ended_on_piles: estimate(|it| Some(it.ended_on_piles)),
            attacks_suffered: estimate(|it| it.attack_cost.and(Some(it.attacks_suffered))),
            attack_cost: estimate(|it| it.attack_cost),
        }
    }
}

impl VersionBalance {
    fn of(findings: &[&Finding], examples: &[Example]) -> Self {
        let pars = || findings.iter().map(|finding| finding.par());
        let mut games = Figures::by(|of| Estimate::mean(findings.iter().filter_map(|finding| of(finding))));
        if let Some(share) = &mut games.ended_on_piles {
            (share.low, share.high) = (share.low.max(0.0), share.high.min(1.0));
        }
        Self {
            models: Model::ALL.iter().map(|&model| ModelBalance::of(model, findings)).collect(),
            cards: cards(findings),
            games,
            lowest_par: pars().fold(f64::INFINITY, f64::min),
            highest_par: pars().fold(f64::NEG_INFINITY, f64::max),
            example_kingdom: findings[0].kingdom.clone(),
            examples: examples.to_vec(),
        }
    }
}

impl ModelBalance {
    fn of(model: Model, findings: &[&Finding]) -> Self {
        let own = formulas().enumerate().filter(|(_, formula)| formula.model == model);
        let winners: Vec<_> = own.map(|(place, it)| Winners::of(it.coefficients.b, place, findings)).collect();
        let (first, last) = (winners.first().and_then(|it| it.b), winners.last().and_then(|it| it.b));
        // Where the share crosses what is tolerated, and where each end of its interval does.
        let from = |end: fn(Estimate) -> f64| winners.iter().find(|it| end(it.stalling) <= TOLERATED)?.b;
        let to = |end: fn(Estimate) -> f64| winners.iter().rfind(|it| end(it.rushing) <= TOLERATED)?.b;
        let estimate = |value: Option<f64>, low: Option<f64>, high: Option<f64>| {
            Some(Estimate { value: value?, low: low.or(first)?, high: high.or(last)? })
        };
        Self {
            model,
            sound_from: estimate(from(|it| it.value), from(|it| it.low), from(|it| it.high)),
            sound_to: estimate(to(|it| it.value), to(|it| it.high), to(|it| it.low)),
            winners,
        }
    }
}

impl Winners {
    fn of(b: Option<f64>, formula: usize, findings: &[&Finding]) -> Self {
        let paces = || findings.iter().map(|finding| (finding.paces[finding.winners[formula]], finding.paces[0]));
        let count = |manner| paces().filter(|&(winner, par)| winner.manner(par) == manner).count();
        let [stalling, rushing] =
            [Manner::Stalling, Manner::Rushing].map(|it| Estimate::share(count(it), findings.len()));
        let verdict = match stalling.value.max(rushing.value) {
            ..=TOLERATED => Manner::Fair,
            _ if stalling.value >= rushing.value => Manner::Stalling,
            _ => Manner::Rushing,
        };
        Self {
            b,
            verdict,
            stalling,
            rushing,
            turns: Estimate::mean(paces().map(|(winner, _)| winner.turns)),
            score: Estimate::mean(paces().map(|(winner, _)| winner.score)),
            example: findings[0].winners[formula],
        }
    }
}

fn cards(findings: &[&Finding]) -> Vec<CardBalance> {
    let lifts = effects_on(findings.iter().map(|finding| (finding.par(), &finding.kingdom[..])));
    let balance = |card: Card| {
        let with = || findings.iter().filter(move |finding| finding.kingdom.contains(&card));
        let (kingdoms, bought_in) = (with().count(), with().filter(|finding| finding.bought.contains(&card)).count());
        let lift = lifts.iter().find(|it| it.card == card).map(|it| Estimate::within(it.raw_effect, it.raw_interval));
        let attack_cost = Estimate::mean(with().filter_map(|finding| finding.attack_costs.get(&card).copied()));
        let bought = (kingdoms > 0).then(|| Estimate::share(bought_in, kingdoms))?;
        Some(CardBalance { card, kingdoms, bought_in, bought, lift, attack_cost })
    };
    let mut cards: Vec<_> = kingdom_cards().filter_map(balance).collect();
    let lift = |card: &CardBalance| card.lift.map_or(0.0, |lift| lift.value);
    cards.sort_by(|one, other| lift(other).total_cmp(&lift(one)));
    cards
}
