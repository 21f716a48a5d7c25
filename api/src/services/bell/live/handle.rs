//! How a request or a socket reaches a game's task.

use tokio::sync::{mpsc, oneshot};

use super::room::Room;
use crate::error::{Error, Result, codes};

/// Something to do in a game's task.
pub(super) type Errand = Box<dyn FnOnce(&mut Room) + Send>;

/// A handle on a game that runs here.
#[derive(Clone)]
pub struct Table(pub(super) mpsc::Sender<Errand>);

/// The game's task has stopped, or its instance cannot be reached. Asking again will find the next one.
pub fn moving() -> Error {
    Error::new(&codes::bell::GAME_MOVING, "The game is passing to another instance. Try again shortly.").retry_after(1)
}

impl Table {
    pub(super) async fn tell(&self, errand: impl FnOnce(&mut Room) + Send + 'static) -> Result<()> {
        self.0.send(Box::new(errand)).await.map_err(|_| moving())
    }

    pub(super) async fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut Room) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        self.tell(move |room| drop(reply.send(question(room)))).await?;
        answer.await.map_err(|_| moving())?
    }
}
