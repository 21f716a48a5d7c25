//! Renders `web/templates`, which escape what they print and fail on what is undefined.

use std::sync::{Arc, OnceLock};

use herald_domain::rebellion::Bonus;
use minijinja::{AutoEscape, Environment, ErrorKind, UndefinedBehavior, Value, value::Kwargs};

use super::{language::Language, qr, web_files::Web};
use crate::{
    clock::Time,
    error::{Error, Result},
    texts,
};

pub fn render(language: Language, name: &str, values: Value) -> Result<String> {
    static KEPT: [OnceLock<Environment>; 2] = [OnceLock::new(), OnceLock::new()];
    let render = |environment: &Environment| {
        let page = environment.get_template(name).and_then(|template| template.render(values));
        page.map_err(|error| Error::internal(with_causes(&error)))
    };
    let kept = &KEPT[language as usize];
    match kept.get() {
        Some(environment) => render(environment),
        // A debug build reads the files again each time, so that an edit needs no build.
        None if cfg!(debug_assertions) => render(&environment(language)),
        None => render(kept.get_or_init(|| environment(language))),
    }
}

fn environment(language: Language) -> Environment<'static> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    environment.set_loader(|name| {
        Ok(Web::get(&format!("templates/{name}")).map(|file| String::from_utf8_lossy(&file.data).into_owned()))
    });
    environment.set_formatter(|out, state, value| match value.is_none() {
        true => Ok(()),
        false => minijinja::escape_formatter(out, state, value),
    });

    let texts = Arc::new(texts::latest());
    let known = Arc::clone(&texts);
    environment.add_test("translated", move |key: &str| known.text(key, language).is_some());
    environment.add_function("t", move |key: &str, values: Kwargs| {
        let missing = || minijinja::Error::new(ErrorKind::UndefinedError, format!("there is no string {key}"));
        texts::fill(texts.text(key, language).ok_or_else(missing)?, |name| {
            values.get::<Value>(name).map(|it| it.to_string())
        })
    });
    environment.add_global("bonuses", Value::from_serialize(Bonus::ALL));
    environment.add_filter("signed", |number: i64| format!("{number:+}").replace('-', "−"));
    environment.add_filter("in_zone", in_zone);
    environment.add_function("qr", qr::svg);
    environment.add_filter("fixed", |number: f64, digits: usize| format!("{number:.digits$}"));
    environment.add_filter("json", |value: Value| {
        serde_json::to_string(&value).map_err(|why| minijinja::Error::new(ErrorKind::BadSerialization, why.to_string()))
    });
    environment
}

/// An RFC 3339 time as a clock in that zone shows it, such as `2030-05-04 14:00 (Asia/Seoul)`, or else in UTC.
fn in_zone(time: &str, zone: Option<&str>) -> String {
    let (time, zone) =
        (time.parse::<Time>().unwrap_or_default(), zone.and_then(|zone| zone.parse::<chrono_tz::Tz>().ok()));
    let zone = zone.unwrap_or(chrono_tz::UTC);
    format!("{} ({})", time.with_timezone(&zone).format("%Y-%m-%d %H:%M"), zone.name())
}

fn with_causes(error: &(dyn std::error::Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
