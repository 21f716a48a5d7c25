//! Appends the tests' traffic to the file named by `HERALD_TRAFFIC`, which `scripts/test-clients` holds to the spec.

use std::{
    fs::File,
    io::Write,
    sync::{LazyLock, Mutex},
};

use serde_json::{Value, json};

/// Larger bodies only repeat what smaller ones show.
const LARGEST: usize = 100_000;

static FILE: LazyLock<Option<Mutex<File>>> = LazyLock::new(|| {
    let open = |path| File::options().create(true).append(true).open(path).unwrap();
    std::env::var_os("HERALD_TRAFFIC").map(open).map(Mutex::new)
});

/// A webhook's delivery is recorded as the answer to `WEBHOOK -`.
pub fn record(request: &str, status: u16, content_type: Option<&str>, answer: &[u8]) {
    if let Some(file) = &*FILE {
        let answer: Option<Value> = (answer.len() <= LARGEST).then(|| serde_json::from_slice(answer).ok()).flatten();
        let line = json!({"request": request, "status": status, "content_type": content_type, "answer": answer});
        file.lock().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }
}
