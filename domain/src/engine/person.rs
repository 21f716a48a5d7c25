//! A player whose answers come from outside, and for whom everything is recorded.

use std::collections::VecDeque;

use super::{
    Event, Mode,
    advice::Advisor,
    choice::{Answer, Question},
    state::State,
    table::Player,
};

/// Gives the answers that it has. At the first question past them it notes how things stand, and lets the rest of the
/// turn run out unrecorded. So no card has to know how to wait.
pub(super) struct Person {
    /// The ids of the choices still to be made. `None` takes every advice.
    answers: Option<VecDeque<String>>,
    pub events: Vec<Event>,
    /// How many events came before the last answer.
    pub before_last_answer: usize,
    /// How many answers were used. One that is not on offer stops the game as a missing one does.
    pub answered: usize,
    pub waiting: Option<Box<Waiting>>,
}

pub(super) struct Waiting {
    pub state: State,
    pub question: Question,
    pub advice: Answer,
}

impl Person {
    pub fn taking_advice() -> Self {
        Self { answers: None, events: Vec::new(), before_last_answer: 0, answered: 0, waiting: None }
    }

    pub fn answering(answers: &[String]) -> Self {
        Self { answers: Some(answers.iter().cloned().collect()), ..Self::taking_advice() }
    }

    fn answer(&mut self, advisor: &Advisor, question: Question, advice: Answer) -> Answer {
        debug_assert!(question.answers.contains(&advice), "{advice:?} is not on offer");
        let Some(answers) = self.answers.as_mut().filter(|_| self.waiting.is_none()) else { return advice };
        // Ending the turn shows the next hand, so it is asked even when nothing else is left, and a buy can be undone.
        if question.answers.len() == 1 && advice != Answer::Mode(Mode::EndTurn) {
            return advice;
        }
        let given = answers.pop_front();
        if let Some(&answer) = question.answers.iter().find(|answer| Some(answer.id(advisor.setup)) == given) {
            (self.answered, self.before_last_answer) = (self.answered + 1, self.events.len());
            return answer;
        }
        self.waiting = Some(Box::new(Waiting { state: advisor.state.clone(), question, advice }));
        advice
    }

    fn note(&mut self, event: Event) {
        // What came before an answer has been told already, so nothing is joined to it.
        if self.events.len() == self.before_last_answer {
            self.events.push(event);
        } else {
            event.append_to(&mut self.events);
        }
    }
}

impl Player for Person {
    fn decide(
        &mut self,
        bot: &Advisor,
        question: impl FnOnce() -> Question,
        advice: impl FnOnce() -> Answer,
    ) -> Answer {
        self.answer(bot, question(), advice())
    }

    fn record(&mut self, event: impl FnOnce() -> Event) {
        if self.waiting.is_none() {
            self.note(event());
        }
    }
}
