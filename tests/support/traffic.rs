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

pub fn json(bytes: &[u8]) -> Option<Value> {
    (FILE.is_some() && bytes.len() <= LARGEST).then(|| serde_json::from_slice(bytes).ok())?
}

pub fn record(request: &str, sent: Option<Value>, status: u16, content_type: Option<&str>, answer: &[u8]) {
    if let Some(file) = &*FILE {
        let line = json!({"request": request, "sent": sent, "status": status, "content_type": content_type, "answer": json(answer)});
        file.lock().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }
}
