//! Scores that are written as arithmetic, as BG Stats keeps them.

/// The value of whole numbers joined by `+`, `-` and `*`, such as `6*6+9-2`. None for anything else, or on overflow.
pub(super) fn evaluate(text: &str) -> Option<i64> {
    let text = text.trim().trim_start_matches('=').replace('−', "-").replace('-', "+-");
    let text = text.trim_start();
    text.strip_prefix('+').unwrap_or(text).split('+').try_fold(0_i64, |sum, term| sum.checked_add(product(term)?))
}

/// As `evaluate`, of a sum that was saved while the next number was still to be typed, such as `36+5+`.
pub(super) fn evaluate_open(text: &str) -> Option<i64> {
    evaluate(text.trim_end_matches(['+', '-', '−', '*', '×', ' ']))
}

fn product(term: &str) -> Option<i64> {
    let (sign, factors) = term.strip_prefix('-').map_or((1, term), |factors| (-1, factors));
    factors
        .split(['*', '×', 'x'])
        .try_fold(sign, |product: i64, factor| product.checked_mul(factor.trim().parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::evaluate;

    #[test]
    fn products_bind_tighter_than_sums() {
        let values = ["36+9", " 6 × 6 + 9 - 2", "-3+1", "=40", "−3"].map(evaluate);
        assert_eq!(values, [45, 43, -2, 40, -3].map(Some));
    }

    #[test]
    fn anything_else_has_no_value() {
        for text in ["", "+", "36+", "3 6", "36++9", "4--2", "1.5+1", "8/2", "(1+2)", "9223372036854775807+1"] {
            assert_eq!(evaluate(text), None, "{text}");
        }
    }
}
