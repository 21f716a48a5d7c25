//! The manual's table of settings.

use crate::support::{herald, succeeds};

#[test]
fn every_flag_is_in_the_manual_with_its_variable() {
    let (help, manual) = (succeeds(herald().args(["serve", "-h"])), include_str!("../../docs/operating.md"));
    let flags = help.split_whitespace().filter(|word| word.starts_with("--") && *word != "--help");
    let variables: Vec<_> = help.split("[env: ").skip(1).filter_map(|rest| rest.split(['=', ']']).next()).collect();
    assert_eq!(flags.clone().count(), variables.len(), "{help}");
    for (flag, variable) in flags.zip(variables) {
        assert!(manual.contains(&format!("| `{flag}` | `{variable}` |")), "{flag} {variable}");
    }
}
