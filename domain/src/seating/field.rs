//! Arithmetic on table numbers.

/// The numbers below `base.pow(digits)`, added digit by digit without carry.
#[derive(Clone, Copy)]
pub(super) struct Group {
    base: usize,
    digits: u32,
}

impl Group {
    pub fn cyclic(order: usize) -> Self {
        Self { base: order, digits: 1 }
    }

    pub fn add(self, a: usize, b: usize) -> usize {
        let places = (0..self.digits).map(|digit| self.base.pow(digit));
        places.map(|place| (a / place + b / place) % self.base * place).sum()
    }
}

/// A finite field, as the powers of a generator.
pub(super) struct Field {
    pub group: Group,
    powers: Vec<usize>,
}

impl Field {
    /// There is one exactly when `order` is a power of a prime.
    pub fn new(order: usize) -> Option<Self> {
        let base = (2..=order).find(|&base| order.is_multiple_of(base))?;
        let group = Group { base, digits: order.ilog(base) };
        if base.pow(group.digits) != order {
            return None;
        }
        // An element's digits are a polynomial in x. Try each value for the first power of x that does not fit,
        // until the powers of x run through every element but 0.
        let top = order / base;
        (1..order).find_map(|overflow| {
            let times_x = |&a: &usize| Some((0..a / top).fold(a % top * base, |sum, _| group.add(sum, overflow)));
            let mut powers: Vec<usize> = std::iter::successors(Some(1), times_x).take(order).collect();
            (powers.pop() == Some(1) && !powers[1..].contains(&1)).then_some(Self { group, powers })
        })
    }

    /// The product of the `a`th and the `b`th element, where the 0th is 0 and the others are the powers.
    pub fn product(&self, a: usize, b: usize) -> usize {
        if a == 0 || b == 0 { 0 } else { self.powers[(a + b - 2) % self.powers.len()] }
    }
}
