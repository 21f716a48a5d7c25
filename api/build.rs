fn main() {
    // The migrations are embedded by a macro, which cargo does not watch.
    println!("cargo::rerun-if-changed=../migrations");
}
