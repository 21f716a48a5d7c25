//! The callers that operations are tried as, and the states of `cases/scenes.json` that they are tried in.
//!
//! A scene is a list of steps. A step is the name of another scene, or `[who, request, body, keep]`, where `keep` names
//! values of the answer by JSON pointer. `{name}` in a request or a body stands for such a value.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{items, members, read};
use crate::support::{Client, PASSWORD, TestApp, eventually, text};

pub const ROLES: [&str; 6] = ["nobody", "stranger", "seat", "scorekeeper", "key", "owner"];

/// What a scene has kept. `as owner` is the owner's token.
#[derive(Clone, Default)]
pub struct Values(BTreeMap<String, String>);

impl Values {
    pub fn fill(&self, template: &str) -> String {
        self.0.iter().fold(template.to_owned(), |text, (name, value)| text.replace(&format!("{{{name}}}"), value))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.0.insert(name.into(), value.into());
    }
}

pub struct Stage {
    nobody: Client,
    scenes: Value,
    cast: Values,
    built: usize,
}

impl Stage {
    pub async fn new(app: &TestApp, receiver: &str) -> Self {
        let scenes = serde_json::from_str(&read("tests/cases/scenes.json")).unwrap();
        let mut stage = Self { nobody: app.nobody(), scenes, cast: Values::default(), built: 0 };
        stage.cast.set("password", PASSWORD);
        stage.cast.set("sheet", "standings");
        stage.cast.set("receiver", receiver);
        stage.cast = stage.build("cast").await;
        stage
    }

    pub async fn sign_in_again(&mut self) {
        self.cast = self.build("signed_in").await;
    }

    pub fn client(&self, role: &str, values: &Values) -> Client {
        if role == "nobody" {
            self.nobody.clone()
        } else {
            self.nobody.bearing(values.get(&format!("as {role}")).unwrap())
        }
    }

    /// In each scene that is built, `{n}` is a new number.
    pub async fn build(&mut self, scene: &str) -> Values {
        self.built += 1;
        let mut values = self.cast.clone();
        values.set("n", self.built.to_string());
        for step in self.steps(scene) {
            let (method, path) = text(&step[1]).split_once(' ').unwrap();
            let (client, path) = (self.client(text(&step[0]), &values), values.fill(path));
            let body = step[2].as_str().map_or_else(|| step[2].to_string(), str::to_owned);
            let body = (!step[2].is_null()).then(|| values.fill(&body).into_bytes());
            // A live game moves on by its own clock, so a read is repeated until it has what is to be kept.
            let kept = eventually(&path, async || {
                let reply = client.send(method.parse().unwrap(), &path, body.clone()).await;
                assert!(reply.status < 300, "{scene}: {method} {path} answered {}", reply.text());
                let find = |pointer| match pointer {
                    "ETag" => Some(json!(reply.header("etag"))),
                    _ => reply.json().pointer(pointer).filter(|value| !value.is_null()).cloned(),
                };
                let kept: Option<Vec<_>> = members(&step[3]).map(|(name, at)| Some((name, find(text(at))?))).collect();
                assert!(kept.is_some() || method == "GET", "{scene}: {} is not in {}", step[3], reply.text());
                kept
            });
            for (name, value) in kept.await {
                values.set(name, value.as_str().map_or_else(|| value.to_string(), str::to_owned));
            }
        }
        values
    }

    fn steps(&self, scene: &str) -> Vec<&Value> {
        assert!(self.scenes[scene].is_array(), "there is no scene {scene}");
        items(&self.scenes[scene]).flat_map(|step| step.as_str().map_or(vec![step], |name| self.steps(name))).collect()
    }
}
