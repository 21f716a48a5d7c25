//! The card catalogue and the kingdom randomizer.

use herald_domain::{
    dominion::{Card, CardFacts, CardRole, KingdomRequest, NameMatch},
    engine,
    text::Name,
};
use rand::Rng;

use crate::{services::prelude::*, texts::message};

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct CardQuery {
    /// Part of a name, in English or Korean.
    #[param(value_type = Option<String>, min_length = 1, max_length = 100)]
    pub q: Option<Name>,
    /// A set, such as `Seaside`.
    #[param(value_type = Option<String>, min_length = 1, max_length = 100)]
    pub set: Option<Name>,
    /// An edition of Base, Intrigue and Seaside.
    #[param(minimum = 1, maximum = 2)]
    pub edition: Option<u32>,
    /// A type, such as `Attack`.
    #[serde(rename = "type")]
    #[param(value_type = Option<String>, min_length = 1, max_length = 100)]
    pub card_type: Option<Name>,
    /// The cost in coins.
    #[param(maximum = 255)]
    pub cost: Option<u8>,
    /// Only cards that are found there during a game.
    #[param(inline)]
    pub role: Option<CardRole>,
}

/// The card that a name stands for.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = DominionCardMatch)]
pub struct CardMatch {
    #[serde(flatten)]
    pub card: CardFacts,
    /// Whether the name had a typo.
    pub corrected: bool,
}

/// A drawn kingdom.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = DominionKingdom)]
pub struct Kingdom {
    /// Send it again to get the same kingdom.
    pub seed: u64,
    /// The piles by cost and name, as a playtest takes them.
    pub kingdom: Vec<Card>,
    /// The same piles, with their facts.
    pub cards: Vec<CardFacts>,
}

fn described(card: Card) -> CardFacts {
    let mut facts = card.facts().clone();
    facts.description = engine::describe(card);
    facts
}

pub fn list(query: &CardQuery, paging: &Paging) -> Result<Page<CardFacts>> {
    if query.edition.is_some_and(|edition| !(1..=2).contains(&edition)) {
        return Err(super::filter::bad_parameter("edition", message!("detail.lab.edition")));
    }
    let matches = |card: &Card| {
        let facts = card.facts();
        query.q.as_ref().is_none_or(|text| card.name_contains(text))
            && query.set.as_ref().is_none_or(|set| facts.set.eq_ignore_ascii_case(set))
            && query.edition.is_none_or(|edition| facts.editions.contains(&edition))
            && query.card_type.as_ref().is_none_or(|card_type| card.is(card_type))
            && query.cost.is_none_or(|cost| facts.cost == cost)
            && query.role.is_none_or(|role| facts.role == role)
    };
    paging.slice(Card::all().filter(matches).map(described))
}

pub fn find(name: &Name) -> Result<CardMatch> {
    match Card::find(name) {
        NameMatch::Exact(card) => Ok(CardMatch { card: described(card), corrected: false }),
        NameMatch::Corrected(card) => Ok(CardMatch { card: described(card), corrected: true }),
        NameMatch::Unknown(near) => Err(Error::not_found("card").with("suggestions", near)),
    }
}

pub fn draw(app: &App, request: &KingdomRequest) -> Result<Kingdom> {
    // 32 bits, so that the seed survives JavaScript's numbers and can be read aloud.
    let seed = request.seed.unwrap_or_else(|| app.rng().next_u32().into());
    let kingdom = request
        .draw(seed)
        .map_err(|bad| Error::new(&codes::dominion::IMPOSSIBLE_KINGDOM, &bad).at(format!("/{}", bad.field())))?;
    Ok(Kingdom { seed, cards: kingdom.iter().copied().map(described).collect(), kingdom })
}
