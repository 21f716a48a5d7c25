use argon2::{Argon2, PasswordHasher, PasswordVerifier};

use super::password::{Hasher, Password};

#[tokio::test]
async fn hashes_are_those_of_the_library() {
    let (hasher, [right, wrong]) =
        (Hasher::new(1, 0), ["하늘 password", "하늘 passwore"].map(|it| it.parse::<Password>().unwrap()));
    let ours = hasher.hash(&right).await.unwrap();
    assert!(ours.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"), "{ours}");
    assert_ne!(ours, hasher.hash(&right).await.unwrap());
    Argon2::default().verify_password("하늘 password".as_bytes(), ours.as_str()).unwrap();

    let other_costs = Argon2::from(argon2::Params::new(64, 3, 2, Some(20)).unwrap());
    let theirs = other_costs.hash_password("하늘 password".as_bytes()).unwrap().to_string();
    for hash in [ours, theirs] {
        assert!(hasher.verify(&right, Some(&hash)).await.unwrap());
        assert!(!hasher.verify(&wrong, Some(&hash)).await.unwrap());
    }
}
