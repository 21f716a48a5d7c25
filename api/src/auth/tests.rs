use futures_util::FutureExt;

use super::password::{Hasher, Password};

#[test]
fn at_most_128_passwords_wait_for_their_hash() {
    let (idle, password) = (Hasher::new(0), "long enough".parse::<Password>().unwrap());
    let mut waiting: Vec<_> = (0..128).map(|_| Box::pin(idle.hash(&password))).collect();
    assert!(waiting.iter_mut().all(|hash| hash.now_or_never().is_none()));
    assert_eq!(idle.hash(&password).now_or_never().unwrap().unwrap_err().status(), 429);
}
