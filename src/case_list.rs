//! Case numbers, written as `3,7-9`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

#[derive(Clone, PartialEq)]
pub struct CaseList(pub Vec<RangeInclusive<u32>>);

impl FromStr for CaseList {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            Some(first.trim().parse().ok()?..=last.trim().parse().ok()?)
                .filter(|range| !range.is_empty())
        };
        text.split(',')
            .map(range)
            .collect::<Option<_>>()
            .map(Self)
            .ok_or("expected numbers such as 3,7-9")
    }
}

impl FromIterator<u32> for CaseList {
    fn from_iter<I: IntoIterator<Item = u32>>(numbers: I) -> Self {
        let mut ranges: Vec<RangeInclusive<u32>> = Vec::new();
        for number in numbers {
            let run = ranges.pop_if(|last| last.end().checked_add(1) == Some(number));
            ranges.push(run.map_or(number, |run| *run.start())..=number);
        }
        Self(ranges)
    }
}

impl fmt::Display for CaseList {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let part = |range: &RangeInclusive<u32>| match (range.start(), range.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        };
        out.write_str(&self.0.iter().map(part).collect::<Vec<_>>().join(","))
    }
}
