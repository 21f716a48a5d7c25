use serde_json::json;

use super::Sample;
use crate::support::{Client, PASSWORD};

impl Sample {
    /// A recovery code, and one of each thing that can change hands, handed to someone who came by a link.
    pub async fn handovers(&mut self, nobody: &Client) {
        self.post("/v1/accounts/me", "/recovery-code", json!({"password": PASSWORD})).await;
        let heir = nobody.sign_up("heir").await;
        let door = json!({"role": "door"});
        for (list, terms) in [("/v1/tournaments", &door), ("/v1/seasons", &door), ("/v1/dominion/studies", &json!({}))]
        {
            let path = self.create(list, json!({"name": "Handed over"})).await;
            let code = self.post(&path, "/invitations", terms.clone()).await["code"].take();
            heir.post("/v1/invitations/acceptance", json!({"code": code})).await.expect(200);
            self.post(&path, "/handover", json!({"username": "heir"})).await;
            self.read(&path, &[""]);
        }
    }
}
