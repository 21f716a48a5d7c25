//! Lets a thread hear all of a hall's news before it serves the page loads that the first of them cause.
//!
//! While its own sockets keep it busy, a thread gives tasks that another thread has woken only one turn in 31. So each
//! stream is woken by way of one task of its own thread, which wakes all that are waiting in one turn.

use std::{
    sync::Arc,
    task::{Context, Wake, Waker},
};

use futures_util::{Stream, StreamExt, stream, task::AtomicWaker};
use tokio::sync::mpsc;

thread_local! {
    static TO_WAKE: mpsc::UnboundedSender<Waker> = {
        let (sender, mut receiver) = mpsc::unbounded_channel();
        tokio::task::spawn_local(async move {
            let mut waiting = Vec::new();
            while receiver.recv_many(&mut waiting, usize::MAX).await > 0 {
                waiting.drain(..).for_each(Waker::wake);
            }
        });
        sender
    };
}

struct Forward {
    task: AtomicWaker,
    to: mpsc::UnboundedSender<Waker>,
}

impl Wake for Forward {
    fn wake(self: Arc<Self>) {
        // It fails only when the thread has stopped.
        let _ = self.task.take().map(|task| self.to.send(task));
    }
}

/// The same stream, for the thread that calls this to send.
pub fn woken_locally<S: Stream>(stream: S) -> impl Stream<Item = S::Item> {
    let forward = Arc::new(Forward { task: AtomicWaker::new(), to: TO_WAKE.with(Clone::clone) });
    let (mut stream, waker) = (Box::pin(stream), Waker::from(Arc::clone(&forward)));
    stream::poll_fn(move |context| {
        forward.task.register(context.waker());
        stream.poll_next_unpin(&mut Context::from_waker(&waker))
    })
}

#[cfg(test)]
mod tests {
    use std::{cell::Cell, rc::Rc};

    use futures_util::{StreamExt, stream};
    use tokio::{
        sync::oneshot,
        task::{LocalSet, spawn_local, yield_now},
    };

    #[tokio::test]
    async fn a_busy_thread_hears_all_its_streams_within_a_few_turns() {
        let test = async {
            let (heard, mut senders) = (Rc::new(Cell::new(0)), Vec::new());
            for _ in 0..200 {
                let ((sender, news), heard) = (oneshot::channel(), Rc::clone(&heard));
                senders.push(sender);
                spawn_local(super::woken_locally(stream::once(news)).for_each(move |_| {
                    heard.update(|count| count + 1);
                    async {}
                }));
            }
            spawn_local(yield_now()).await.unwrap();
            let tell_all = move || senders.into_iter().for_each(|sender| sender.send(()).unwrap());
            let busy = async move {
                std::thread::spawn(tell_all).join().unwrap();
                let mut turns = 0;
                while heard.get() < 200 {
                    spawn_local(async {}).await.unwrap();
                    turns += 1;
                }
                turns
            };
            spawn_local(busy).await.unwrap()
        };
        // Without the forwarding it takes about 3,000.
        let turns = LocalSet::new().run_until(test).await;
        assert!(turns < 40, "{turns}");
    }
}
