//! How large an input the reference can finish. A brute force soon meets one that it cannot.

use crate::kit::Reach;
use crate::value::wire::Reader;
use crate::value::{Param, Value};

/// No reference is slow because an input is this long.
pub const SHORT: i64 = 4;

/// The longest array or string in a value, and its number that is farthest from zero.
pub fn extent(value: &Value) -> Reach {
    let length = value.length().unwrap_or(0) as i64;
    match value {
        Value::Int(number) => Reach { length, number: i64::from(*number).abs() },
        Value::Long(number) => Reach { length, number: number.saturating_abs() },
        Value::Array(items) => items.iter().map(extent).fold(Reach { length, number: 0 }, widest),
        _ => Reach { length, number: 0 },
    }
}

pub fn widest(one: Reach, other: Reach) -> Reach {
    Reach { length: one.length.max(other.length), number: one.number.max(other.number) }
}

#[derive(Clone, Default)]
pub struct Bounds {
    pub reach: Reach,
    /// Each argument's extent in the simplest input. No reach can ask for less than that.
    pub floors: Vec<Reach>,
}

impl Bounds {
    pub fn admits(&self, args: &[u8], params: &[Param]) -> bool {
        if self.reach == Reach::default() {
            return true;
        }
        let args = Reader(args).args(params).unwrap_or_default();
        args.iter().enumerate().all(|(index, arg)| {
            let most =
                self.floors.get(index).map_or(self.reach, |&floor| widest(floor, self.reach));
            widest(extent(arg), most) == most
        })
    }

    /// After an input of this extent was too long.
    pub fn shorten(&mut self, slow: Reach) {
        let length = slow.length.min(self.reach.length);
        self.reach.length = if length > 40 { length / 3 } else { length * 2 / 3 };
    }

    /// After an input of this extent had too large a number.
    pub fn lower(&mut self, slow: Reach) {
        let number = slow.number.min(self.reach.number);
        self.reach.number = if number > 400 { number.isqrt() * 2 } else { number / 2 };
    }
}
