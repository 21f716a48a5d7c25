//! Draws the games and their fits as SVG. No text from users goes into a plot.

mod canvas;

use herald_domain::dominion::formula::{Fit, Game, Interval, Model};

use self::canvas::{Canvas, Palette};
use super::{
    filter::{bad_parameter, filtered_query},
    lab::{Games, chosen_fit},
};
use crate::{
    services::prelude::*,
    texts::{Language, Message, catalogue, message},
};

/// A curve has a point at each turn count, or at about this many where the lengths range wider.
const CURVE_POINTS: usize = 120;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum PlotTheme {
    #[default]
    Light,
    Dark,
}

filtered_query! {
    PlotQuery {
        /// The model whose band or residuals are drawn. By default, the recommended one.
        #[param(inline)]
        pub model: Option<Model>,
        /// `en` by default.
        #[param(inline)]
        pub lang: Option<Language>,
        /// `light` by default.
        #[param(inline)]
        pub theme: Option<PlotTheme>,
        /// In pixels. The text keeps its size, so a narrow plot stays readable on a phone.
        #[param(minimum = 300, maximum = 2000, default = 640)]
        pub width: Option<u16>,
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Plot {
    Games,
    Residuals,
}

pub async fn draw(app: &App, caller: &Caller, plot: Plot, query: &PlotQuery) -> Result<String> {
    let width = query.width.unwrap_or(640);
    if !(300..=2000).contains(&width) {
        return Err(bad_parameter("width", "`width` is from 300 to 2000."));
    }
    let stored = Games::load(app, caller, &query.into()).await?;
    let (model, language) = (query.model, query.lang.unwrap_or_default());
    let palette = if query.theme == Some(PlotTheme::Dark) { &Palette::DARK } else { &Palette::LIGHT };
    app.compute(move || {
        let games = stored.in_order();
        let drawing = Drawing { fit: chosen_fit(model, &games)?, games, language, palette, width };
        Ok(match plot {
            Plot::Games => drawing.games(),
            Plot::Residuals => drawing.residuals(),
        })
    })
    .await?
}

struct Drawing {
    games: Vec<Game>,
    fit: Option<Fit>,
    language: Language,
    palette: &'static Palette,
    width: u16,
}

impl Drawing {
    fn say(&self, message: Message) -> String {
        catalogue().render(&message, self.language)
    }

    fn lengths(&self) -> Vec<i32> {
        let turns = || self.games.iter().map(|game| game.turns);
        // One turn to either side, so that games of a single length still get a curve.
        let (shortest, longest) = ((turns().min().unwrap_or(1) - 1).max(1), turns().max().unwrap_or(1) + 1);
        let step = (shortest..longest).len().div_ceil(CURVE_POINTS).max(1);
        (shortest..longest).step_by(step).chain([longest]).collect()
    }

    fn canvas(&self, title: Message, y_label: Message, points: &[(f64, f64)], band: &[(f64, Interval)]) -> Canvas {
        let mut canvas = Canvas::new(self.palette, self.width.into(), &self.say(title), points, band);
        canvas.axes(&self.say(message!("plot.turns")), &self.say(y_label));
        canvas
    }

    fn band(&self, interval: impl Fn(&Fit, i32) -> Interval) -> Vec<(f64, Interval)> {
        let along = |fit| self.lengths().into_iter().map(|turns| (turns.into(), interval(&fit, turns))).collect();
        self.fit.map(along).unwrap_or_default()
    }

    fn games(&self) -> String {
        let points: Vec<_> = self.games.iter().map(|game| (game.turns.into(), game.score.into())).collect();
        let band = self.band(Fit::confidence_band);
        let mut canvas =
            self.canvas(message!("plot.games", n = self.games.len()), message!("plot.score"), &points, &band);
        canvas.band(&band, &self.say(message!("plot.par_band")));
        canvas.points(&points);
        for (style, model) in Model::ALL.iter().copied().enumerate() {
            let Ok(formula) = Fit::new(model, &self.games).map(|fit| fit.formula()) else { continue };
            let curve: Vec<_> = self.lengths().into_iter().map(|turns| (turns.into(), formula.par(turns))).collect();
            let is_chosen = self.fit.is_some_and(|fit| fit.formula().model == model);
            canvas.curve(&curve, &self.say(model.label()), style, is_chosen);
        }
        canvas.finish()
    }

    fn residuals(&self) -> String {
        let formula = self.fit.map(|fit| fit.formula());
        let residual = |game: &Game| Some((game.turns.into(), f64::from(game.score) - formula?.par(game.turns)));
        let points: Vec<_> = self.games.iter().filter_map(residual).collect();
        let band = self.band(|fit, turns| {
            let (Interval { low, high }, par) = (fit.prediction_band(turns), fit.formula().par(turns));
            Interval { low: low - par, high: high - par }
        });
        let y_label = message!("plot.above_par");
        let mut canvas = self.canvas(message!("plot.residuals", n = self.games.len()), y_label, &points, &band);
        canvas.band(&band, &self.say(message!("plot.games_band")));
        canvas.points(&points);
        if let Some(model) = formula.map(|formula| formula.model) {
            let style = Model::ALL.iter().position(|&other| other == model).unwrap_or(0);
            canvas.curve(
                &band.iter().map(|&(turns, _)| (turns, 0.0)).collect::<Vec<_>>(),
                &self.say(model.label()),
                style,
                true,
            );
        }
        canvas.finish()
    }
}
